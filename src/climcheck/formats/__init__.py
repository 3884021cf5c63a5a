"""Readers that turn users' files into rows and paragraphs."""
