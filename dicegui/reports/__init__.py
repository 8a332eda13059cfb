"""Results as tables, figures and sentences, for the window, the terminal and exports."""
