"""Corpora: their store, their search, and the built-in primer."""
