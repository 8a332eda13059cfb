"""Reads logs of real rolls: cells, then a reading of them, then the count."""
