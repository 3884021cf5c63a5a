"""Checks that were made, editors' verdicts on them, and fact-checks that others published."""
