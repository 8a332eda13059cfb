"""Questions about the odds of a roll."""
