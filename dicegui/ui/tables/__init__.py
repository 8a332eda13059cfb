"""Shows a Table."""
