"""The options as typed attributes. The checks and the prose need no more of a rule set than this."""

from collections.abc import Mapping
from typing import Literal

from .kinds import CardPoints
from .options import OPTIONS


class OptionValues:
    __slots__ = tuple(OPTIONS)

    players: int
    copies: int
    nines: bool
    stock: int
    widow: int
    widow_shown: bool
    trump_before_widow: bool
    auction: Literal["open", "one-round"]
    min_bid: int
    max_opening_bid: int
    max_bid: int
    bid_steps: tuple[tuple[int, int], ...]
    meld_bids: int
    all_pass: Literal["dealer", "redeal"]
    stuck_bid: int
    misdeal_nines: int
    trump_needs_marriage: bool
    no_marriage_meld: bool
    concede_bonus: int
    partner: Literal["first-ace", "left-neighbour", "fixed", "none", "called-left", "called-right"]
    teams: int
    passing: int
    run_cards: str
    run_marriage: Literal["used", "shared", "counted"]
    run_extra: int
    roundhouse: str
    roundhouse_bonus: tuple[int, ...]
    meld_upgrade: Literal["full", "difference", "none"]
    bury: Literal["any", "unmelded"]
    lead_trump: bool
    follow: Literal["suit", "suit-or-trump"]
    must_trump: bool
    must_head: Literal["never", "trump-lead", "trump", "always", "even-if-trumped"]
    card_points: CardPoints
    last_trick: int
    round_up_from: int
    min_meld: int
    min_trick_points: int
    meld_needs_trick: bool
    defenders_share_meld: bool
    set_penalty: int
    set_share: int
    set_bonus: int
    concede_meld: bool
    moon: int
    moon_adds: bool
    moon_penalty: int
    moon_spares_meld: bool
    moon_wins: bool
    target: int
    bidder_goes_out: bool
    must_bid_to_win: bool
    game_deals: int
    mercy: int
    win_by_lead: int
    play_on_ties: bool
    melds: Mapping[str, tuple[int, ...]]

    @property
    def deck_size(self) -> int:
        """The number of cards in the deck."""
        return 4 * (6 if self.nines else 5) * self.copies

    @property
    def hand_size(self) -> int:
        """The number of cards dealt to each player."""
        return (self.deck_size - self.widow - self.stock) // self.players

    @property
    def total_trick_points(self) -> int:
        """The trick points in every deal, the last trick included."""
        suit = sum(points for rank, points in self.card_points.items() if self.nines or rank != "9")
        return 4 * self.copies * suit + self.last_trick
