"""What every game shares: playing it, running it many times, and its tables and charts."""
