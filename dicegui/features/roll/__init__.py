"""Rolling dice, and comparing the rolls with the odds."""
