"""Scripts that rebuild every shipped data file and model."""
