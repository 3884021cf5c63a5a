"""What holds for every form that a page posts: it is acted on once, and never loses its input."""
