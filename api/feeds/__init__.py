"""The WebSocket feeds of matches and tournaments."""
