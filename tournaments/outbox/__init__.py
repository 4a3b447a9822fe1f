"""Email and webhooks. They follow the feeds from a worker, so no change waits for them."""
