"""Reads typed dice, and says them back in English."""
