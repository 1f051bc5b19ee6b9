"""Estimates and histograms."""
