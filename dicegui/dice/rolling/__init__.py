"""Rolls dice, one by one or in bulk."""
