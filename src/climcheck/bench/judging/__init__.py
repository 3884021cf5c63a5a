"""The judges, chat and embedded, and the majority of their judgements."""
