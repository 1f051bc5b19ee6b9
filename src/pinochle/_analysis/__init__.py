"""What a hand is worth: exact odds, sampled strength and advice."""
