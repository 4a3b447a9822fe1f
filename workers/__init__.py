"""Celery tasks, the match runner and the ways to reach a bot. Private."""
