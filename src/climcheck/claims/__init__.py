"""What does this sentence assert?"""
