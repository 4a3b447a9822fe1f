"""A person's own data: its download, and its erasure."""
