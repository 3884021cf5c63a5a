"""Tests a question on the values of one dataset."""
