"""What `pinochle.batch` is made of."""
