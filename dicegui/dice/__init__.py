"""Dice expressions: their forms, scores and operators."""
