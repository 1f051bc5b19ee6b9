"""Every option of a rule set, declared once: its type, title, default and meaning."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from .._support.errors import RulesError, quote, suggest
from . import kinds
from .kinds import MAX_COPIES, MAX_PLAYERS, MELD_ROWS, PERCENT, POINTS, SOME_POINTS, SWITCH, number, one_of

_MAX_CARDS = 24 * MAX_COPIES
_MELDS = {
    "run": [15, 150, 225, 300],
    "royal_marriage": [4, 8, 12, 16],
    "marriage": [2, 4, 6, 8],
    "pinochle": [4, 30, 60, 90],
    "aces": [10, 100, 150, 200],
    "kings": [8, 80, 120, 160],
    "queens": [6, 60, 90, 120],
    "jacks": [4, 40, 60, 80],
    "dix": [1, 2, 3, 4],
}


class Option(NamedTuple):
    section: str
    title: str
    default: object  # in the five-player game, and in a record from before the option
    meaning: str
    kind: kinds.Kind = POINTS  # that of a bool or a Literal follows from its type
    since: int = 1  # the version of the records that first had it


def _section(heading: str) -> Callable[..., Any]:
    return partial(Option, heading)


_cards, _auction, _contract, _play = map(_section, ("Cards", "Auction", "Contract", "Play"))
_score, _sets, _moon, _game, _meld = map(_section, ("Score", "Sets", "Moon", "Game", "Meld"))


class OptionValues:
    """The base of `Rules`, in which a slot with the value takes the place of each declaration.

    The words of a Literal are in the order of the core's enum for it.
    """

    __slots__ = ()

    players: int = _cards(
        "Players", 5, "how many play; the hands must come out equal", number(2, MAX_PLAYERS)
    )
    copies: int = _cards("Copies", 4, "how many there are of each card", number(1, MAX_COPIES))
    nines: bool = _cards("Nines", False, "whether the deck has nines")
    stock: int = _cards(
        "Stock",
        0,
        "cards left to draw from; two players need one, and have no auction",
        number(0, _MAX_CARDS - 2),
        since=2,
    )
    widow: int = _cards("Widow", 5, "cards left face down for the bidder", number(0, _MAX_CARDS - 3))
    widow_shown: bool = _cards("Widow shown", False, "whether everyone sees the widow")

    auction: Literal["open", "one-round"] = _auction("Auction", "open", "how often a seat may speak")
    min_bid: int = _auction("Least bid", 40, "the least bid", SOME_POINTS)
    max_opening_bid: int = _auction(
        "Highest opening bid", 60, "the most that the first bid may be", SOME_POINTS
    )
    max_bid: int = _auction("Highest bid", 500, "the most that any bid may be", SOME_POINTS)
    bid_steps: tuple[tuple[int, int], ...] = _auction(
        "Steps of the bids",
        [[0, 1]],
        "[from, step]: a bid is a multiple of the step in force at it",
        kinds.BID_STEPS,
    )
    meld_bids: int = _auction(
        "Meld bids", 0, "if not 0, first bids show meld to a fixed partner, counted from this figure", since=3
    )
    all_pass: Literal["dealer", "redeal"] = _auction(
        "When all pass", "dealer", "what happens when nobody bids"
    )
    stuck_bid: int = _auction(
        "Stuck dealer's bid", 0, "the dealer's contract when nobody bids; 0 means the least bid", since=2
    )
    misdeal_nines: int = _auction(
        "Nines for a misdeal",
        0,
        "if not 0, a seat dealt this many nines may ask for a redeal",
        number(0, 4 * MAX_COPIES),
        since=2,
    )

    trump_before_widow: bool = _contract(
        "Trump before the widow", True, "whether trump is named before the widow is seen"
    )
    trump_needs_marriage: bool = _contract(
        "Trump needs a marriage", False, "whether the bidder must hold trump's king and queen"
    )
    no_marriage_meld: bool = _contract(
        "Meld without a trump", False, "whether meld is counted when the bidder can name no trump", since=2
    )
    partner: Literal["first-ace", "left-neighbour", "fixed", "none", "called-left", "called-right"] = (
        _contract("Partner", "first-ace", "who plays with the bidder")
    )
    teams: int = _contract(
        "Teams", 2, "how many there are, where partners are fixed", number(2, MAX_PLAYERS // 2), since=2
    )
    passing: int = _contract(
        "Cards passed", 0, "cards that partner and bidder exchange", number(0, _MAX_CARDS // 3)
    )
    bury: Literal["any", "unmelded"] = _contract(
        "Cards to bury", "any", "which cards the bidder may put away"
    )

    lead_trump: bool = _play("Lead trump first", False, "whether the first lead must be a trump", since=2)
    follow: Literal["suit", "suit-or-trump"] = _play(
        "Following", "suit-or-trump", "what to play when holding the led suit"
    )
    must_trump: bool = _play("Must trump", False, "whether a player who is void in the led suit must trump")
    must_head: Literal["never", "trump-lead", "trump", "always", "even-if-trumped"] = _play(
        "Must head the trick", "never", "when to beat the trick"
    )

    card_points: kinds.CardPoints = _score(
        "Card points", {"A": 1, "T": 1, "K": 1}, "by rank; a rank left out is worth 0", kinds.CARD_POINTS
    )
    last_trick: int = _score("Last trick", 2, "points for the last trick")
    round_up_from: int = _score(
        "Round up from",
        0,
        "if not 0, trick points are rounded to a ten, up from this last digit",
        number(0, 9),
        since=2,
    )
    min_meld: int = _score(
        "Least meld", 0, "a side's smaller meld counts 0, and a bidding side with less is set"
    )
    min_trick_points: int = _score(
        "Least trick points", 0, "a side with fewer scores nothing, and a bidding side is set"
    )
    meld_needs_trick: bool = _score(
        "Meld needs a trick", False, "whether a side that wins no trick scores nothing", since=2
    )
    defenders_share_meld: bool = _score(
        "Defenders share meld", True, "whether each defender scores the whole side's meld"
    )

    set_penalty: int = _sets(
        "Loss for a set, in percent",
        100,
        "the percentage of the bid that a set loses; a concession loses at most the bid",
        PERCENT,
        since=3,
    )
    set_share: int = _sets(
        "Others' share, in percent",
        0,
        "the percentage of the bid that each of the others gains by a set or a concession",
        PERCENT,
        since=3,
    )
    set_bonus: int = _sets(
        "Bonus for a set", 0, "for each of the bidder's opponents when a deal is played and set", since=3
    )
    concede_bonus: int = _sets(
        "Bonus for a concession", 0, "for each of the bidder's opponents in a conceded deal", since=2
    )
    concede_meld: bool = _sets(
        "Meld in a conceded deal", True, "whether the others score their meld in a conceded deal", since=3
    )

    moon: int = _moon("Moon", 0, "if not 0, the score for declaring and winning every trick", since=2)
    moon_adds: bool = _moon(
        "Moon adds to the score", False, "whether a moon scores meld and trick points too", since=2
    )
    moon_penalty: int = _moon(
        "Loss for a failed moon", 0, "the loss for a failed moon, or the bid if more; 0 means moon", since=2
    )
    moon_spares_meld: bool = _moon(
        "Moon spares meld", False, "whether the others score their meld against a made moon", since=3
    )
    moon_wins: bool = _moon("Moon wins", False, "whether a made moon wins the game", since=3)

    target: int = _game("Target", 240, "the total that ends the game", SOME_POINTS)
    bidder_goes_out: bool = _game(
        "Bidder goes out", False, "whether the bidding side wins when it reaches the target too"
    )
    must_bid_to_win: bool = _game(
        "Must bid to win", False, "whether only a side that has just made its bid can win", since=2
    )
    game_deals: int = _game(
        "Deals in a game",
        0,
        "if not 0, the game lasts this many deals, whatever the target",
        number(0),
        since=2,
    )
    mercy: int = _game("Mercy", 0, "if not 0, the game also ends when a total falls to minus this", since=2)
    win_by_lead: int = _game(
        "Winning lead", 0, "if not 0, a side also wins once it leads every opponent by this much", since=3
    )
    play_on_ties: bool = _game(
        "Play on after a tie",
        False,
        "whether another deal is played if opponents would share the win",
        since=3,
    )

    # Last, since in a rule file `[melds]` takes every line after it.
    run_cards: str = _meld("Cards of a run", "ATKQJ", "the ranks of a run", kinds.RANKS_OF_A_RUN)
    run_marriage: Literal["used", "shared", "counted"] = _meld(
        "Marriage in a run", "used", "how a run's own king and queen count"
    )
    run_extra: int = _meld(
        "Extra king or queen", 0, "if not 0, the value of each spare trump king or queen beside a run"
    )
    roundhouse: str = _meld("Cards of a roundhouse", "AKQJ", "the ranks of a roundhouse", kinds.RANKS)
    roundhouse_bonus: tuple[int, ...] = _meld(
        "Roundhouse bonus", [0, 0, 0, 0], "on top of its parts, from single up", kinds.ROW
    )
    meld_upgrade: Literal["full", "difference", "none"] = _meld(
        "Meld built on a lesser", "full", "with a stock, the score of a meld built on a lesser", since=2
    )
    melds: Mapping[str, tuple[int, ...]] = _meld(
        "Meld values", _MELDS, "the points for a single, a double, a triple and so on", kinds.MELDS
    )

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


def _declared(name: str, hint: object) -> Option:
    option: Option = getattr(OptionValues, name)
    if hint is bool:
        return option._replace(kind=SWITCH)
    return option._replace(kind=one_of(*get_args(hint))) if get_origin(hint) is Literal else option


OPTIONS = {name: _declared(name, hint) for name, hint in OptionValues.__annotations__.items()}

# Those that tables most often change.
COMMON = (
    *("base", "min_bid", "meld_bids", "all_pass", "passing", "must_head"),
    *("min_meld", "min_trick_points", "set_penalty", "moon", "target", "bidder_goes_out"),
)


def read_option(name: object, value: object) -> Any:
    """The canonical, immutable value of one option."""
    if not isinstance(name, str) or name not in OPTIONS:
        hint = "it is a row of melds, under [melds]" if name in MELD_ROWS else suggest(name, OPTIONS)
        why = f"unknown option {quote(name)}: {hint}"
        raise RulesError(why, code="unknown_name", field=name if isinstance(name, str) else "rules")
    try:
        if name == "melds" and isinstance(value, Mapping):
            _check_no_option_among(value)
        return OPTIONS[name].kind.read(name, value)
    except RulesError as error:
        error.field = name
        raise


def _check_no_option_among(rows: Mapping[object, object]) -> None:
    for key, row in rows.items():
        # "roundhouse" is an option when it has ranks, and is meant as a meld when it has points.
        if key in OPTIONS and (key != "roundhouse" or isinstance(row, str)):
            why = f"unknown meld {quote(key)}: it is an option, which in a rule file stands above [melds]"
            raise RulesError(why, code="unknown_name")
