"""Helpers that know nothing of the game: errors, checks of arguments, results and files."""
