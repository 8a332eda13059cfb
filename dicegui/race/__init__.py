"""The race to 100: rules, exact solution and simulation."""
