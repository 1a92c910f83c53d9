"""Where the user's work is kept: their folder, their files, and drafts of what is not saved."""
