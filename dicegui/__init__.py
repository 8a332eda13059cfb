"""A desktop dice lab."""

__version__ = "3.0.0"
