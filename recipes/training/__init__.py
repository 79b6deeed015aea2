"""The labelled pairs that the shipped models are fitted on, and the fitting."""
