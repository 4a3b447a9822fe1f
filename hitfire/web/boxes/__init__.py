"""Choosing a box and its rules, making a box of one's own, and a tournament's sheet of rules."""
