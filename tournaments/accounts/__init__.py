"""Who can log in, and their API tokens."""
