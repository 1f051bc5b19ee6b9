"""One deal from the first bid to the score. Actions are text, such as "bid 45"."""

from collections import Counter

from .cards import SUITS, in_order
from .meld import laid_down, meld_points
from .scoring import score_deal
from .tricks import legal_cards, trick_points, trick_winner


def is_on_a_step(amount, options):
    step = [step for start, step in options["bid_steps"] if start <= amount][-1]
    return amount % step == 0


class Referee:
    def __init__(self, hands, widow, dealer, options):
        self.options = options
        self.players = options["players"]
        self.hands = [list(hand) for hand in hands]
        self.widow = list(widow)
        self.dealer = dealer

        self.phase, self.turn = "auction", self.left_of(dealer)
        self.history = []  # (seat, action)
        self.bids = []  # (seat, amount), with None for a pass
        self.passed = []
        self.bid = self.bidder = self.trump = self.partner = None
        self.widow_taken = self.conceded = False
        self.given, self.buried = [], []
        self.meld, self.shown = [], []  # by seat: the points, and the cards laid down
        self.trick = []
        self.tricks = []  # (leader, cards, winner, points)
        self.points = self.made = self.trick_points = None

    def left_of(self, seat, places=1):
        return (seat + places) % self.players

    def others_from(self, seat):
        """The other seats, going left."""
        return [self.left_of(seat, places) for places in range(1, self.players)]

    def legal_actions(self):
        if self.phase == "over":
            return []
        hand = self.hands[self.turn]
        if self.phase == "auction":
            return ["pass"] + [f"bid {amount}" for amount in self.legal_bids()]
        if self.phase == "trump":
            return [f"trump {suit}" for suit in self.legal_trumps(hand)] or ["concede"]
        if self.phase == "passing":
            return [f"give {card}" for card in in_order(set(hand))]
        if self.phase == "bury":
            return [f"bury {card}" for card in self.legal_burials(hand)] + ["concede"]
        plays = [f"play {card}" for card in legal_cards(hand, self.trick, self.trump, self.options)]
        return plays if self.trick or self.tricks else [*plays, "concede"]

    def legal_bids(self):
        low, high = self.options["min_bid"], self.options["max_bid"]
        if self.bid is None:
            high = min(high, self.options["max_opening_bid"])
        else:
            low = self.bid + 1
        return [amount for amount in range(low, high + 1) if is_on_a_step(amount, self.options)]

    def legal_trumps(self, hand):
        if self.options["trump_needs_marriage"]:
            return [suit for suit in SUITS if "K" + suit in hand and "Q" + suit in hand]
        return list(SUITS)

    def legal_burials(self, hand):
        unmelded = Counter(hand) - Counter(self.shown[self.bidder])
        return in_order(set(unmelded if unmelded and self.options["bury"] == "unmelded" else hand))

    def apply(self, action):
        if action not in self.legal_actions():
            raise ValueError(f"illegal action: {action}")
        self.history.append((self.turn, action))
        match action.split():
            case ["pass"]:
                self.passed.append(self.turn)
                self.speak(None)
            case ["bid", amount]:
                self.bid, self.bidder = int(amount), self.turn
                self.speak(self.bid)
            case ["trump", suit]:
                self.name_trump(suit)
            case ["give", card]:
                self.give(card)
            case ["bury", card]:
                self.bury(card)
            case ["play", card]:
                self.play(card)
            case ["concede"]:
                self.concede()

    def speak(self, amount):
        self.bids.append((self.turn, amount))
        if self.options["auction"] == "one-round":
            finished = len(self.bids) == self.players
        else:
            finished = all(seat in self.passed or seat == self.bidder for seat in range(self.players))
        if finished:
            self.close_auction()
        else:
            self.turn = next(seat for seat in self.others_from(self.turn) if seat not in self.passed)

    def close_auction(self):
        if self.bidder is None and self.options["all_pass"] == "redeal":
            self.phase, self.turn = "over", None
            self.points, self.made, self.trick_points = [0] * self.players, False, [0] * self.players
            return
        if self.bidder is None:
            self.bid, self.bidder = self.options["min_bid"], self.dealer
        self.partner = self.find_partner()  # only a fixed partner is known before trump is
        if not self.options["trump_before_widow"]:
            self.take_widow()
        self.phase, self.turn = "trump", self.bidder

    def take_widow(self):
        self.hands[self.bidder] += self.widow
        self.widow_taken = True

    def name_trump(self, suit):
        self.trump = suit
        self.partner = self.find_partner()
        if not self.widow_taken:
            self.take_widow()
        if self.options["passing"] and self.partner is not None:
            self.phase, self.turn = "passing", self.partner
        else:
            self.show_meld()

    def find_partner(self):
        if self.options["partner"] == "fixed":
            return self.left_of(self.bidder, 2)
        if self.options["partner"] == "none" or self.trump is None:
            return None
        if self.options["partner"] == "left-neighbour":
            ranks, seats = "AT", [self.left_of(self.bidder)]
        else:
            ranks, seats = "ATKQJ9", self.others_from(self.bidder)
        holders = [seat for rank in ranks for seat in seats if rank + self.trump in self.hands[seat]]
        return holders[0] if holders else None

    def give(self, card):
        receiver = self.bidder if self.turn == self.partner else self.partner
        self.hands[self.turn].remove(card)
        self.hands[receiver].append(card)
        self.given.append(card)
        if len(self.given) == self.options["passing"]:
            self.turn = self.bidder
        elif len(self.given) == 2 * self.options["passing"]:
            self.show_meld()

    def show_meld(self):
        self.meld = [meld_points(hand, self.trump, self.options) for hand in self.hands]
        self.shown = [laid_down(hand, self.trump, self.options) for hand in self.hands]
        self.phase, self.turn = "bury" if self.widow else "play", self.bidder

    def bury(self, card):
        self.hands[self.bidder].remove(card)
        self.buried.append(card)
        if len(self.buried) == len(self.widow):
            self.phase = "play"

    def play(self, card):
        self.hands[self.turn].remove(card)
        self.trick.append(card)
        self.turn = self.left_of(self.turn)
        if len(self.trick) < self.players:
            return
        leader = self.turn
        winner = self.left_of(leader, trick_winner(self.trick, self.trump))
        is_last = not self.hands[winner]
        points = trick_points(self.trick, self.options) + (self.options["last_trick"] if is_last else 0)
        self.tricks.append((leader, self.trick, winner, points))
        self.trick, self.turn = [], winner
        if is_last:
            self.finish()

    def concede(self):
        self.conceded = True
        self.finish()

    def finish(self):
        self.phase, self.turn = "over", None
        self.trick_points = [0] * self.players
        if not self.conceded:
            self.trick_points[self.bidder] = trick_points(self.buried, self.options)
        for _, _, winner, points in self.tricks:
            self.trick_points[winner] += points
        meld = self.meld or [0] * self.players
        self.points, self.made = score_deal(
            self.bidder, self.partner, self.bid, meld, self.trick_points, self.conceded, self.options
        )

    def sees(self, seat, action):
        """Whether the seat sees the card, if any, of an action."""
        if action.startswith("give"):
            return seat in (self.bidder, self.partner)
        return seat == self.bidder or not action.startswith("bury")

    def known_to(self, seat):
        """All that the seat has seen. Two deals that agree in this look the same from there."""
        sees_widow = self.widow_taken and (seat == self.bidder or self.options["widow_shown"])
        return {
            "hand": in_order(self.hands[seat]),
            "widow": in_order(self.widow) if sees_widow else [],
            "actions": [
                action if self.sees(seat, action) else action.split()[0] for _, action in self.history
            ],
            "partner": self.partner,
            "meld": self.meld,
            "shown": self.shown,
            "trick_points": self.trick_points,
        }
