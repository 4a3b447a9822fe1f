"""What a club keeps of its results: placings, the seasons' tables and ratings."""
