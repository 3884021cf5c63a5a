"""Which system answers climate questions best, by the method of CLINB."""
