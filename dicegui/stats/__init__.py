"""Counts, exact weights and the statistics drawn from them."""
