"""Rules about English text: sentences, plain wording, figures, places and dates."""
