"""Are an answer's references and images real, and do they say what it claims?"""
