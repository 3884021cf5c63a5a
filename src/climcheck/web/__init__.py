"""The web app and its HTTP API: parse, call the library, show."""
