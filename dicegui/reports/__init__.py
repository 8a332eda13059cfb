"""The tables, figures and pages that several features share."""
