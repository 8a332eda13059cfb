"""A desktop dice lab."""

__version__ = "2.0.0"
