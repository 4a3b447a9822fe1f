"""The people who run a tournament, and the links that invite them."""
