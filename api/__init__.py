"""The HTTP API and the WebSocket feeds. Private: programs use the routes."""
