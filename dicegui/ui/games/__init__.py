"""The Games tab."""
