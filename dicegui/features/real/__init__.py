"""Testing real dice."""
