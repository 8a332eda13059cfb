"""What each tab knows and does, with its tables, figures and words. Nothing here uses Qt."""
