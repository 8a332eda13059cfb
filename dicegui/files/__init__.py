"""Reading roll logs and writing tables."""
