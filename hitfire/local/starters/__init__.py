"""The files that `hitfire bot new` copies."""
