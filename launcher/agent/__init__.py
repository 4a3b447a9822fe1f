"""The program that runs on a unit, and virtual units that run it too. Nothing here needs Django."""
