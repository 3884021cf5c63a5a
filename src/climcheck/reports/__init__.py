"""Results as people read them, for the command line and the web app alike."""
