"""Exact odds, by counting."""
