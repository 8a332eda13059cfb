"""A desktop dice lab."""

__version__ = "1.0.0"
