"""The pages of clubs, their members and their seasons."""
