"""The Race to 100 tab."""
