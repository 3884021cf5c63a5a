"""Finished checks, by which a long job resumes."""
