"""The door for AI assistants: a Model Context Protocol server over stdio."""
