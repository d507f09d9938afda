"""What is done with a run's model: measure it, inspect it, reuse it, teach with it."""
