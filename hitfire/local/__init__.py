"""Play on one machine, with no server: what `play`, `arena` and `bot` are made of."""
