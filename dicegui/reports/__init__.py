"""Results as tables and sentences, for the window, the terminal and spreadsheets."""
