"""What `pinochle.env` is made of."""
