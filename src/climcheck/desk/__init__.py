"""What every door goes through: the opened parts, and a file for each job that uses them.

The public functions are here too, so a job's file imports its machinery only when it is called.
"""
