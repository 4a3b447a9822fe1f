"""A closed contest of bots, such as a class holds: a private ladder, a deadline and a final."""
