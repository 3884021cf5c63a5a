"""Ratings, agreement and bias from votes between pairs of answers."""
