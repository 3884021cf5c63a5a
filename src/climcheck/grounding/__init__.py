"""Does this evidence decide this sentence?"""
