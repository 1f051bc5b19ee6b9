"""Advice on a decision."""
