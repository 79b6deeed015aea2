"""Labelled files: reading them, writing results beside them, metrics and reports."""
