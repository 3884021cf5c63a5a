"""Finds the claims about climate in an article or transcript, and checks each."""
