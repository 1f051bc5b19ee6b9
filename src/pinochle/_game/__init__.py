"""Deals and games as Python objects, on the referee in the core."""
