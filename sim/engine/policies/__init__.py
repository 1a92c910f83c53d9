"""Policies: what automatic sneakers and sentries decide to do with a minute."""
