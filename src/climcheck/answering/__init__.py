"""Answers questions from the library, with a checked source for each sentence."""
