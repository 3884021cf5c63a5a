"""Whether a reference or an image exists, is the one named, and still stands."""
