"""The computer players, and seating them at a deal."""
