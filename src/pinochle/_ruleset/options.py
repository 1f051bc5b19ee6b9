"""The one table of a rule set's options: each one's title, kind of value and meaning."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._support.errors import RulesError, quote, suggest
from . import kinds
from .kinds import MAX_COPIES, MAX_PLAYERS, MELD_ROWS, PERCENT, POINTS, SOME_POINTS, SWITCH, number, one_of

_MAX_CARDS = 24 * MAX_COPIES


class Option(NamedTuple):
    title: str
    kind: kinds.Kind
    meaning: str


# The words of a choice are in the order of the core's enum for it.
SECTIONS: dict[str, dict[str, Option]] = {
    "Cards": {
        "players": Option("Players", number(2, MAX_PLAYERS), "how many play; the hands must come out equal"),
        "copies": Option("Copies", number(1, MAX_COPIES), "how many there are of each card"),
        "nines": Option("Nines", SWITCH, "whether the deck has nines"),
        "stock": Option(
            "Stock",
            number(0, _MAX_CARDS - 2),
            "cards left to draw from; two players need one, and have no auction",
        ),
        "widow": Option("Widow", number(0, _MAX_CARDS - 3), "cards left face down for the bidder"),
        "widow_shown": Option("Widow shown", SWITCH, "whether everyone sees the widow"),
    },
    "Auction": {
        "auction": Option("Auction", one_of("open", "one-round"), "how often a seat may speak"),
        "min_bid": Option("Least bid", SOME_POINTS, "the least bid"),
        "max_opening_bid": Option("Highest opening bid", SOME_POINTS, "the most that the first bid may be"),
        "max_bid": Option("Highest bid", SOME_POINTS, "the most that any bid may be"),
        "bid_steps": Option(
            "Steps of the bids",
            kinds.BID_STEPS,
            "[from, step]: a bid is a multiple of the step in force at it",
        ),
        "meld_bids": Option(
            "Meld bids", POINTS, "if not 0, first bids show meld to a fixed partner, counted from this figure"
        ),
        "all_pass": Option("When all pass", one_of("dealer", "redeal"), "what happens when nobody bids"),
        "stuck_bid": Option(
            "Stuck dealer's bid", POINTS, "the dealer's contract when nobody bids; 0 means the least bid"
        ),
        "misdeal_nines": Option(
            "Nines for a misdeal",
            number(0, 4 * MAX_COPIES),
            "if not 0, a seat dealt this many nines may ask for a redeal",
        ),
    },
    "Contract": {
        "trump_before_widow": Option(
            "Trump before the widow", SWITCH, "whether trump is named before the widow is seen"
        ),
        "trump_needs_marriage": Option(
            "Trump needs a marriage", SWITCH, "whether the bidder must hold trump's king and queen"
        ),
        "no_marriage_meld": Option(
            "Meld without a trump", SWITCH, "whether meld is counted when the bidder can name no trump"
        ),
        "partner": Option(
            "Partner",
            one_of("first-ace", "left-neighbour", "fixed", "none", "called-left", "called-right"),
            "who plays with the bidder",
        ),
        "teams": Option("Teams", number(2, MAX_PLAYERS // 2), "how many there are, where partners are fixed"),
        "passing": Option(
            "Cards passed", number(0, _MAX_CARDS // 3), "cards that partner and bidder exchange"
        ),
        "bury": Option("Cards to bury", one_of("any", "unmelded"), "which cards the bidder may put away"),
    },
    "Play": {
        "lead_trump": Option("Lead trump first", SWITCH, "whether the first lead must be a trump"),
        "follow": Option(
            "Following", one_of("suit", "suit-or-trump"), "what to play when holding the led suit"
        ),
        "must_trump": Option("Must trump", SWITCH, "whether a player who is void in the led suit must trump"),
        "must_head": Option(
            "Must head the trick",
            one_of("never", "trump-lead", "trump", "always", "even-if-trumped"),
            "when to beat the trick",
        ),
    },
    "Score": {
        "card_points": Option("Card points", kinds.CARD_POINTS, "by rank; a rank left out is worth 0"),
        "last_trick": Option("Last trick", POINTS, "points for the last trick"),
        "round_up_from": Option(
            "Round up from",
            number(0, 9),
            "if not 0, trick points are rounded to a ten, up from this last digit",
        ),
        "min_meld": Option(
            "Least meld", POINTS, "a side's smaller meld counts 0, and a bidding side with less is set"
        ),
        "min_trick_points": Option(
            "Least trick points", POINTS, "a side with fewer scores nothing, and a bidding side is set"
        ),
        "meld_needs_trick": Option(
            "Meld needs a trick", SWITCH, "whether a side that wins no trick scores nothing"
        ),
        "defenders_share_meld": Option(
            "Defenders share meld", SWITCH, "whether each defender scores the whole side's meld"
        ),
    },
    "Sets": {
        "set_penalty": Option(
            "Loss for a set, in percent",
            PERCENT,
            "the percentage of the bid that a set loses; a concession loses at most the bid",
        ),
        "set_share": Option(
            "Others' share, in percent",
            PERCENT,
            "the percentage of the bid that each of the others gains by a set or a concession",
        ),
        "set_bonus": Option(
            "Bonus for a set", POINTS, "for each of the bidder's opponents when a deal is played and set"
        ),
        "concede_bonus": Option(
            "Bonus for a concession", POINTS, "for each of the bidder's opponents in a conceded deal"
        ),
        "concede_meld": Option(
            "Meld in a conceded deal", SWITCH, "whether the others score their meld in a conceded deal"
        ),
    },
    "Moon": {
        "moon": Option("Moon", POINTS, "if not 0, the score for declaring and winning every trick"),
        "moon_adds": Option(
            "Moon adds to the score", SWITCH, "whether a moon scores meld and trick points too"
        ),
        "moon_penalty": Option(
            "Loss for a failed moon", POINTS, "the loss for a failed moon, or the bid if more; 0 means moon"
        ),
        "moon_spares_meld": Option(
            "Moon spares meld", SWITCH, "whether the others score their meld against a made moon"
        ),
        "moon_wins": Option("Moon wins", SWITCH, "whether a made moon wins the game"),
    },
    "Game": {
        "target": Option("Target", SOME_POINTS, "the total that ends the game"),
        "bidder_goes_out": Option(
            "Bidder goes out", SWITCH, "whether the bidding side wins when it reaches the target too"
        ),
        "must_bid_to_win": Option(
            "Must bid to win", SWITCH, "whether only a side that has just made its bid can win"
        ),
        "game_deals": Option(
            "Deals in a game", number(0), "if not 0, the game lasts this many deals, whatever the target"
        ),
        "mercy": Option("Mercy", POINTS, "if not 0, the game also ends when a total falls to minus this"),
        "win_by_lead": Option(
            "Winning lead", POINTS, "if not 0, a side also wins once it leads every opponent by this much"
        ),
        "play_on_ties": Option(
            "Play on after a tie", SWITCH, "whether another deal is played if opponents would share the win"
        ),
    },
    # Last, since in a rule file `[melds]` takes every line after it.
    "Meld": {
        "run_cards": Option("Cards of a run", kinds.RANKS_OF_A_RUN, "the ranks of a run"),
        "run_marriage": Option(
            "Marriage in a run", one_of("used", "shared", "counted"), "how a run's own king and queen count"
        ),
        "run_extra": Option(
            "Extra king or queen",
            POINTS,
            "if not 0, the value of each spare trump king or queen beside a run",
        ),
        "roundhouse": Option("Cards of a roundhouse", kinds.RANKS, "the ranks of a roundhouse"),
        "roundhouse_bonus": Option("Roundhouse bonus", kinds.ROW, "on top of its parts, from single up"),
        "meld_upgrade": Option(
            "Meld built on a lesser",
            one_of("full", "difference", "none"),
            "with a stock, the score of a meld built on a lesser",
        ),
        "melds": Option("Meld values", kinds.MELDS, "the points for a single, a double, a triple and so on"),
    },
}
OPTIONS = {name: option for section in SECTIONS.values() for name, option in section.items()}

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
