"""Advocates and a mediator made of small encoders."""
