"""Draws a Figure."""
