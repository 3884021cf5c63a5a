"""The debate as chat models hold it."""
