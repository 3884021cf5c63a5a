"""Reads other languages just far enough for the rules about English to test their scope."""
