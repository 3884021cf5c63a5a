"""Statistics on arrays. Nothing here knows about claims."""
