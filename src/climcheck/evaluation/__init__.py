"""Measures verdicts against labelled claims."""
