"""What a club's staff and members do, and running a tournament again."""
