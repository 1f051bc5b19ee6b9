"""Suits, ranks and the words, pictures and notation of cards, in pure Python."""
