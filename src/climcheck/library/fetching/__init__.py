"""Fills corpora from their publishers and from OpenAlex."""
