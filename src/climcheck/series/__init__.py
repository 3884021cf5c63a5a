"""Measured series: their catalogue and store, and the testing of claims on them."""
