"""Named features of a text and a hypothesis, and their scikit-learn transformer."""
