"""Reading logs of real rolls."""
