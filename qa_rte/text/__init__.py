"""Normalising with offsets, tokens, sentences, numbers, units and dates."""
