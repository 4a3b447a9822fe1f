"""Who did what to a tournament, and when."""
