"""SQLite files that are brought up to date when they are opened."""
