"""The model file, the shipped models, and training."""
