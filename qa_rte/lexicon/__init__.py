"""The taxonomy, word tables, dictionary, frequencies and vectors."""
