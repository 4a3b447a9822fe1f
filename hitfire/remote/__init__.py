"""What a bot author's commands need to reach a server. It imports no Django."""
