"""Samples of rolls, and how they vary."""
