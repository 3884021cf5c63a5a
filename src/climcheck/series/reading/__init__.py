"""Turns a statement into a question about a series, or into nothing."""
