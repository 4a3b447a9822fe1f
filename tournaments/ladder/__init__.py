"""The standing ladder of bots, with its ratings."""
