"""Routes for clubs, their members and their seasons."""
