"""Saves and copies tables, charts and reports."""
