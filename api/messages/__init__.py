"""Routes that reach people: the calendar file, announcements, email and webhooks."""
