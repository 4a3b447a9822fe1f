"""The bots that authors submit."""
