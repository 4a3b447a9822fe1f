"""Tables, their game scores and their results."""
