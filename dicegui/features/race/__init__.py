"""The race to 100: rules, exact answer and simulation."""
