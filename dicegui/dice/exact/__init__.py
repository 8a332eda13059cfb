"""Counts the ways to each result."""
