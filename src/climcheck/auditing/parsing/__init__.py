"""An answer, as a chatbot wrote it, into sentences and what they cite."""
