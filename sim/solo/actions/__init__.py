"""What each command does. One that takes time is a plan, with an intent for each minute."""
