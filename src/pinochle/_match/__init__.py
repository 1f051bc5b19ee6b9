"""A whole game, from the first deal to a winner."""
