"""What a hand is worth as the bidder's."""
