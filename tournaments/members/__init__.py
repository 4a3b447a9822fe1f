"""A club, its staff, its seasons and its members: what a tournament refers to."""
