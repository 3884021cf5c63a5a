"""One narrow seam over chat models, hosted or local. `client.Chat` is the way in."""
