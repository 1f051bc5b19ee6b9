"""What one request may ask, and what one server keeps."""

BODY_BYTES = 512_000
NESTING = 16
TEXT = 2_000
SAMPLES = 20_000
EFFORT = 50_000
SLOW_REQUESTS = 32
KEPT = {"sheet": 2_000, "game": 2_000, "rules": 200}
LINES_OF_A_SHEET = 500
DEALS_OF_A_GAME = 200
BIDS = 5_000
WAIT_SECONDS = 20
COMPUTER_MOVES = 64
