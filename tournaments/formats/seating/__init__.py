"""Who shares a table and who sits where. Every search does a fixed amount of work at most."""
