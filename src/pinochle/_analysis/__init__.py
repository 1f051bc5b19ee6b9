"""What is found by playing deals out: simulation, strength, advice and the solver."""
