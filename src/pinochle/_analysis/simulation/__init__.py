"""Many deals at once: `simulate` and `compare`."""
