"""Melds as players say them and show them. The odds read the same names."""
