"""The Test a Die tab."""
