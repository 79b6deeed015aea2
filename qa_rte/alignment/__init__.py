"""Local matrices between two sentences, and their Hungarian matching."""
