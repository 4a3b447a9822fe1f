"""Setting up and running a tournament: the pages."""
