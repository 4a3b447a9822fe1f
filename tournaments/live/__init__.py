"""Digital matches that wait for people and remote bots."""
