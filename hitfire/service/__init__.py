"""Starts and stops the processes of the service."""
