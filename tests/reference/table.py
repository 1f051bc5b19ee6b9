"""What every deal has: seats, hands, tricks and a score. Actions are text, such as "bid 45"."""

from .cards import in_order
from .scoring import bidding_side, score_deal, sides
from .tricks import trick_points, trick_winner


class Table:
    """A game adds `legal_actions`, and a method `on_VERB` for each kind of action.

    What a game does not have stays empty or None.
    """

    def __init__(self, hands, widow, dealer, options, stock):
        self.options = options
        self.players = options["players"]
        self.hands = [list(hand) for hand in hands]
        self.widow, self.stock = list(widow), list(stock)
        self.dealer = dealer

        self.phase, self.turn = None, self.left_of(dealer)
        self.history = []  # (seat, action)
        self.bids = []  # (seat, amount), with None for a pass
        self.passed = []
        self.bid = self.bidder = self.trump = self.partner = None
        self.sides = sides(None, None, options)
        self.conceded = self.moon = False
        self.buried = []
        self.meld, self.shown = [], []  # by seat: the points, and the cards laid down
        self.trick = []
        self.tricks = []  # (leader, cards, winner, points)
        self.points = self.made = self.trick_points = None

    def left_of(self, seat, places=1):
        return (seat + places) % self.players

    def others_from(self, seat):
        """The other seats, going left."""
        return [self.left_of(seat, places) for places in range(1, self.players)]

    @property
    def tricks_won(self):
        winners = [winner for _, _, winner, _ in self.tricks]
        return [winners.count(seat) for seat in range(self.players)]

    @property
    def bidding_side(self):
        return bidding_side(self.bidder, self.partner, self.options)

    def apply(self, action):
        if action not in self.legal_actions():
            raise ValueError(f"illegal action: {action}")
        self.history.append((self.turn, action))
        verb, *words = action.split()
        getattr(self, f"on_{verb}")(*words)

    def on_play(self, card):
        self.hands[self.turn].remove(card)
        self.trick.append(card)
        self.turn = self.left_of(self.turn)
        if len(self.trick) < self.players:
            return
        leader = self.turn
        winner = self.left_of(leader, trick_winner(self.trick, self.trump))
        is_last = not self.hands[winner] and not self.stock
        points = trick_points(self.trick, self.options) + (self.options["last_trick"] if is_last else 0)
        self.tricks.append((leader, self.trick, winner, points))
        self.trick, self.turn = [], winner
        if is_last:
            self.finish()

    def finish(self):
        self.phase, self.turn = "over", None
        self.sides = sides(self.bidder, self.partner, self.options)
        self.trick_points = [0] * self.players
        if self.buried and not self.conceded:
            self.trick_points[self.bidder] = trick_points(self.buried, self.options)
        for _, _, winner, points in self.tricks:
            self.trick_points[winner] += points
        meld = self.meld or [0] * self.players
        self.points, self.made = score_deal(
            *(self.bidder, self.partner, self.bid, meld, self.trick_points, self.conceded, self.options),
            tricks_won=self.tricks_won,
            moon=self.moon,
        )

    def sees(self, seat, action):
        """Whether the seat sees the card, if any, of an action."""
        if action.startswith("give"):
            return seat in (self.bidder, self.partner)
        return seat == self.bidder or not action.startswith("bury")

    def known_to(self, seat):
        """All that the seat has seen. Two deals that agree in this look the same from there."""
        return {
            "hand": in_order(self.hands[seat]),
            "widow": [],
            "actions": [
                action if self.sees(seat, action) else action.split()[0] for _, action in self.history
            ],
            "partner": self.partner,
            "meld": list(self.meld),
            "shown": [list(cards) for cards in self.shown],
            "trick_points": self.trick_points,
        }
