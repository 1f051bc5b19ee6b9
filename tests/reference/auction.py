"""A deal of three or more players, from the first bid to the first lead."""

from collections import Counter

from .cards import SUITS, deck, in_order, of_suit
from .meld import laid_down, meld_points
from .scoring import sides
from .table import Table
from .tricks import legal_cards


def is_on_a_step(amount, options):
    step = [step for start, step in options["bid_steps"] if start <= amount][-1]
    return amount % step == 0


class AuctionDeal(Table):
    def __init__(self, hands, widow, dealer, options):
        super().__init__(hands, widow, dealer, options, stock=[])
        self.phase = "auction"
        self.widow_taken = False
        self.called = None
        self.given = []

    def legal_actions(self):
        if self.phase == "over":
            return []
        hand = self.hands[self.turn]
        if self.phase == "auction":
            bids = [f"bid {amount}" for amount in self.legal_bids()]
            return ["pass", *bids] + ["misdeal"] * self.may_claim_a_misdeal(hand)
        if self.phase == "trump":
            return [f"trump {suit}" for suit in self.legal_trumps(hand)] or ["concede"]
        if self.phase == "call":
            return [f"call {card}" for card in in_order(set(deck(self.options)))]
        if self.phase == "passing":
            return [f"give {card}" for card in in_order(set(hand))]
        if self.phase == "bury":
            return [f"bury {card}" for card in self.legal_burials(hand)] + ["concede"]
        if self.trick or self.tricks:
            return [f"play {card}" for card in legal_cards(hand, self.trick, self.trump, self.options)]
        trumps = of_suit(hand, self.trump) if self.options["lead_trump"] else []
        leads = [f"play {card}" for card in in_order(set(trumps or hand))]
        return leads if self.moon else leads + ["moon"] * bool(self.options["moon"]) + ["concede"]

    def legal_bids(self):
        low, high = self.options["min_bid"], self.options["max_bid"]
        if self.bid is None:
            high = min(high, self.options["max_opening_bid"])
        else:
            low = self.bid + 1
        return [amount for amount in range(low, high + 1) if is_on_a_step(amount, self.options)]

    def may_claim_a_misdeal(self, hand):
        has_spoken = any(seat == self.turn for seat, _ in self.bids)
        nines = [card for card in hand if card[0] == "9"]
        return not has_spoken and 0 < self.options["misdeal_nines"] <= len(nines)

    def legal_trumps(self, hand):
        if self.options["trump_needs_marriage"]:
            return [suit for suit in SUITS if "K" + suit in hand and "Q" + suit in hand]
        return list(SUITS)

    def legal_burials(self, hand):
        unmelded = Counter(hand) - Counter(self.shown[self.bidder])
        return in_order(set(unmelded if unmelded and self.options["bury"] == "unmelded" else hand))

    def on_pass(self):
        self.passed.append(self.turn)
        self.speak(None)

    def on_bid(self, amount):
        self.bid, self.bidder = int(amount), self.turn
        self.speak(self.bid)

    def on_misdeal(self):
        self.bid = self.bidder = None
        self.finish()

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
            self.finish()
            return
        if self.bidder is None:
            self.bid, self.bidder = self.options["stuck_bid"] or self.options["min_bid"], self.dealer
        if self.options["partner"] == "fixed":
            self.partner = self.left_of(self.bidder, self.options["teams"])
        if not self.options["trump_before_widow"]:
            self.take_widow()
        self.phase, self.turn = "trump", self.bidder

    def take_widow(self):
        self.hands[self.bidder] += self.widow
        self.widow_taken = True

    def on_trump(self, suit):
        self.trump = suit
        if self.options["partner"].startswith("called"):
            self.phase = "call"
        else:
            self.settle_sides()

    def on_call(self, card):
        self.called = card
        self.settle_sides()

    def settle_sides(self):
        if self.options["partner"] not in ("fixed", "none"):
            self.partner = self.find_partner()
        self.sides = sides(self.bidder, self.partner, self.options)
        if not self.widow_taken:
            self.take_widow()
        if self.options["passing"] and self.partner is not None:
            self.phase, self.turn = "passing", self.partner
        else:
            self.show_meld()

    def find_partner(self):
        others = self.others_from(self.bidder)
        cards, seats = {
            "first-ace": ([rank + self.trump for rank in "ATKQJ9"], others),
            "left-neighbour": ([rank + self.trump for rank in "AT"], others[:1]),
            "called-left": ([self.called], others),
            "called-right": ([self.called], others[::-1]),
        }[self.options["partner"]]
        holders = [seat for card in cards for seat in seats if card in self.hands[seat]]
        return holders[0] if holders else None

    def on_give(self, card):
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

    def on_bury(self, card):
        self.hands[self.bidder].remove(card)
        self.buried.append(card)
        if len(self.buried) == len(self.widow):
            self.phase = "play"

    def on_moon(self):
        self.moon = True

    def on_concede(self):
        if self.phase == "trump" and self.options["no_marriage_meld"]:
            self.show_meld()
        self.conceded = True
        self.finish()

    def known_to(self, seat):
        sees_widow = self.widow_taken and (seat == self.bidder or self.options["widow_shown"])
        return super().known_to(seat) | {"widow": in_order(self.widow) if sees_widow else []}
