"""The screen that every game has."""
