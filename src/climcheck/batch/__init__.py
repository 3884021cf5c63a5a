"""Tables of claims, checked here or on a cluster."""
