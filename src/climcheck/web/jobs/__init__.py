"""Long work, which is queued in the database and so outlives the server."""
