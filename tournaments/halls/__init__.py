"""Where launchers and tables meet."""
