"""Many deals at once: `simulate`, `compare` and the rows of `batch.play`."""
