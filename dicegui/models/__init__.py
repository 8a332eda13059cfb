"""What each tab knows and does, with no Qt. The window and the commands both use these."""
