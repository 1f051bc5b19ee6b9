"""Melds as players say them (`names`, which the odds read too) and show them (`shown`).

What a meld's cards are, and what it scores, is always asked of the core.
"""
