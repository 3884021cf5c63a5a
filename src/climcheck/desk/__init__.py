"""The public functions. Each imports its machinery only when it is called."""
