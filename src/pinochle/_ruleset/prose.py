"""A rule set in words. Each part of the game gives its sentences, and leaves out what cannot happen."""

from __future__ import annotations

from collections.abc import Iterator

from .._support.wording import counted, listed
from .bids import bid_ranges, counted_meld_bids, has_meld_bids, least_bid, stuck_contract
from .options import OptionValues

_MELD_NAMES = {
    "royal_marriage": "royal marriage (K Q of trump)",
    "marriage": "marriage (K Q of another suit)",
    "pinochle": "pinochle (Q of spades and J of diamonds)",
    **{name: f"{name} around" for name in ("aces", "kings", "queens", "jacks")},
    "dix": "dix (9 of trump)",
}
_RANK_NAMES = {"A": "an ace", "T": "a ten", "K": "a king", "Q": "a queen", "J": "a jack", "9": "a nine"}
_MULTIPLES = ("a single", "a double", "a triple", "a quadruple", "five", "six")

_CALLED = (
    "Having named trump, the bidder calls a card. The first player to the bidder's {} who was dealt one is "
    "the partner; if there is none, the bidder is alone. The rest defend together."
)
PARTNERS = {
    "first-ace": "The bidder's partner is the other player with the highest trump, and of several the first "
    "to the left; if nobody has a trump, the bidder is alone. The rest defend together.",
    "left-neighbour": "The player to the bidder's left is the partner if holding the ace or ten of trump; "
    "otherwise the bidder is alone. The rest defend together.",
    "none": "There are no partners: each player is a side.",
    "called-left": _CALLED.format("left"),
    "called-right": _CALLED.format("right"),
}
_RUN_MARRIAGES = {
    "used": "A run uses up its king and queen.",
    "shared": "A run's king and queen count as a royal marriage too if there is another beside them.",
    "counted": "A run's king and queen count as a royal marriage too.",
}
_UPGRADES = {
    "full": "scores in full",
    "difference": "scores the difference",
    "none": "is not allowed",
}
_HEADING = {
    "never": "Nobody has to try to win a trick.",
    "trump-lead": "When trump is led, a player must beat the trick if able.",
    "trump": "When trump is led, or when out of the suit led, a player must beat the trick if able.",
    "always": "A player must beat the trick if able.",
    "even-if-trumped": "A player must beat the trick if able, and must beat the best card of the suit led "
    "even if the trick has been trumped.",
}


def describe(rules: OptionValues) -> str:
    """A paragraph for each part of the game, in the order of play."""
    if rules.stock:
        parts = [_cards, _stock, _meld_values, _meld_turns, _tricks, _game]
    else:
        parts = [_cards, _auction, _contract, _meld_values, _meld_shown, _first_lead, _tricks, _score, _game]
    return "\n\n".join(" ".join(part(rules)) for part in parts)


def _ranks(letters: str) -> list[str]:
    return [letter.replace("T", "10") for letter in letters]


def _cards(rules: OptionValues) -> Iterator[str]:
    ranks = listed(_ranks("ATKQJ9" if rules.nines else "ATKQJ"))
    yield f"There are {rules.players} players and {rules.deck_size} cards:"
    yield f"{rules.copies} each of {ranks} in every suit, from high to low."
    yield f"Each player is dealt {counted(rules.hand_size, 'card')}."
    if rules.widow:
        yield f"A widow of {rules.widow} lies face down."


def _stock(rules: OptionValues) -> Iterator[str]:
    yield f"The other {rules.stock} cards are the stock. Its last card is turned up, and that suit is trump."
    if rules.nines and rules.melds["dix"][0]:
        yield "If it is a nine, the dealer scores a dix."
    yield "There is no auction. The non-dealer leads, and while the stock lasts any card may be played."
    yield "After each such trick the winner may make one meld; then the winner draws, and then the loser."


def _auction(rules: OptionValues) -> Iterator[str]:
    turns = "each player speaks once" if rules.auction == "one-round" else "a player who passes is out"
    yield f"The auction starts at the dealer's left, and {turns}."
    ranges = [bids for bids in bid_ranges(rules) if bids]
    least, most = least_bid(rules), ranges[-1][-1]
    opening = f", and the first is at most {rules.max_opening_bid}" * (rules.max_opening_bid < most)
    yield f"Bids run from {least} to {most}{opening}." if least < most else f"The only bid is {least}."
    if len(ranges) > 1:
        yield f"They go up {listed(f'by {bids.step} from {bids.start}' for bids in ranges)}."
    elif ranges[0].step > 1 and least < most:
        yield f"They are multiples of {ranges[0].step}."
    if has_meld_bids(rules):
        bids = counted_meld_bids(rules)
        yield f"Partners make meld bids, at a player's first turn and up to {bids[-1]}:"
        yield f"an opening {2 * bids.step} or more above {bids[0]}, or a raise of as much,"
        yield "shows ten times that in meld."
        if bids.start == least:
            yield f"Opening at {bids[1]} shows aces around."
        yield "The least bid asks to name trump."
    if stuck := stuck_contract(rules):
        yield f"If all pass, the dealer must take the contract at {stuck}."
    else:
        yield "If all pass, nobody scores and the deal moves on."
    if rules.misdeal_nines:
        yield f"A player dealt at least {counted(rules.misdeal_nines, 'nine')} may claim a misdeal instead of"
        yield "first speaking, and then nobody scores."


def _contract(rules: OptionValues) -> Iterator[str]:
    widow = f"takes the widow{', which everyone sees' if rules.widow_shown else ' without showing it'}"
    if not rules.widow:
        yield "The highest bidder names trump."
    elif rules.trump_before_widow:
        yield f"The highest bidder names trump, and then {widow}."
    else:
        yield f"The highest bidder {widow}, and then names trump."
    if rules.trump_needs_marriage:
        meld = "meld is counted with no trump" if rules.no_marriage_meld else "nobody has meld"
        yield f"The bidder must hold trump's king and queen, or else concede; then {meld}."
    if rules.partner == "fixed":
        yield f"There are {rules.teams} fixed teams of {rules.players // rules.teams},"
        yield f"and partners sit {rules.teams} seats apart."
    else:
        yield PARTNERS[rules.partner]
    if rules.passing and rules.partner != "none":
        several = rules.partner == "fixed" and rules.players > 2 * rules.teams
        yield "The next partner to the left" if several else "The partner"
        yield f"passes {counted(rules.passing, 'card')} to the bidder, who passes as many back."


def _meld_values(rules: OptionValues) -> Iterator[str]:
    names = {"run": f"run ({' '.join(_ranks(rules.run_cards))} of trump)", **_MELD_NAMES}
    rows = {
        names[key]: row[: rules.copies] for key, row in rules.melds.items() if rules.nines or key != "dix"
    }
    values = [f"{name} {'/'.join(map(str, row))}" for name, row in rows.items() if any(row)]
    multiples = f", for {listed(_MULTIPLES[: rules.copies])}" * (rules.copies > 1)
    yield f"The melds score{multiples}: {'; '.join(values)}." if values else "No meld in the table scores."


def _meld_shown(rules: OptionValues) -> Iterator[str]:
    yield "Everyone shows meld before the play."
    yield "A card may count once among runs and marriages, once among arounds, and once among pinochles."
    if rules.run_extra:
        yield f"Beside a run, each spare trump king or queen scores {rules.run_extra}, in place of marriages."
    else:
        yield _RUN_MARRIAGES[rules.run_marriage]
    if any(bonus := rules.roundhouse_bonus[: rules.copies]):
        yield f"A roundhouse ({' '.join(_ranks(rules.roundhouse))} of every suit) scores"
        yield f"{'/'.join(map(str, bonus))} on top of its parts."


def _meld_turns(rules: OptionValues) -> Iterator[str]:
    yield "Melded cards lie face up, and may still be played. A meld needs at least one card from the hand."
    yield "A card may serve once among runs and marriages, once among arounds, and once among pinochles."
    yield "A greater meld built on a lesser, such as a run on a royal marriage,"
    yield f"{_UPGRADES[rules.meld_upgrade]}."
    if rules.nines:
        yield "A trick's winner may also show a dix, and takes the turned card for it unless that is a nine."
    yield "When the stock is gone, melding ends."


def _first_lead(rules: OptionValues) -> Iterator[str]:
    if rules.widow:
        kept = ", keeping melded cards for as long as there are others" * (rules.bury == "unmelded")
        yield f"The bidder then buries {counted(rules.widow, 'card')}{kept};"
        yield "buried counters are the bidder's."
    yield f"The bidder makes the first lead{', a trump if able' * rules.lead_trump}, or may concede instead."
    if rules.moon:
        yield "Before leading, the bidder may shoot the moon: a promise that the side will win every trick."


def _tricks(rules: OptionValues) -> Iterator[str]:
    follow = "follow suit" if rules.follow == "suit" else "follow suit or trump"
    void = "must trump if able" if rules.must_trump else "may play any card"
    yield "Once the stock is gone, a" if rules.stock else "A"
    yield f"player who holds the suit led must {follow}; one who does not {void}."
    yield _HEADING[rules.must_head]
    yield "The highest trump wins, or else the highest card of the suit led, and of equal cards the first."
    yield "The winner leads next."
    held = {rank: points for rank, points in rules.card_points.items() if rules.nines or rank != "9"}
    values = [f"{_RANK_NAMES[rank]} {points}" for rank, points in held.items() if points]
    values += [f"the last trick {rules.last_trick}"] * bool(rules.last_trick)
    if values:
        yield f"Trick points come to {rules.total_trick_points} in all: {listed(values)}."
    else:
        yield "Tricks count nothing."
    if values and rules.round_up_from:
        yield f"They are rounded to a ten, upward from a last digit of {rules.round_up_from}."


def _score(rules: OptionValues) -> Iterator[str]:
    yield "Each member of a side scores the side's meld plus its trick points."
    if not rules.defenders_share_meld and rules.partner != "none":
        yield "A defender, though, scores only their own meld with the side's trick points."
    loss = f"loses {part_of_bid(rules.set_penalty)} instead" if rules.set_penalty else "scores nothing"
    yield f"A bidding side that falls short of the bid is set, and {loss}."
    if rules.set_bonus:
        yield f"Each of the others then gains {rules.set_bonus}, whatever their meld and tricks."
    if rules.min_meld:
        yield f"A side's meld under {rules.min_meld} counts nothing, and sets a bidding side."
    needs = [f"at least {counted(rules.min_trick_points, 'trick point')}"] * bool(rules.min_trick_points)
    needs += ["a trick"] * rules.meld_needs_trick
    if needs:
        yield f"A side needs {listed(needs)} to score at all, and a bidding side that fails in this is set."
    bonus = f", and {rules.concede_bonus} each besides" * bool(rules.concede_bonus)
    yield f"In a conceded deal the bidding side loses {part_of_bid(min(rules.set_penalty, 100))},"
    yield f"and the others score {'their' if rules.concede_meld else 'no'} meld{bonus}."
    if rules.set_share:
        rounding = (
            ", rounded up to a ten" if rules.round_up_from else ", rounded up" * bool(rules.set_share % 100)
        )
        yield "After a set or a concession each of the others also gains"
        yield f"{part_of_bid(rules.set_share)}{rounding}."
    if rules.moon:
        adds = " plus the side's meld and trick points" * rules.moon_adds
        yield f"A moon that is made scores {rules.moon}{adds},"
        yield f"and the others score {'only their meld' if rules.moon_spares_meld else 'nothing'}."
        yield f"One that fails loses {rules.moon_penalty or rules.moon}, or the bid if that is more."
        if rules.set_share or rules.set_bonus:
            yield "It pays the others as a set does."


def part_of_bid(percent: int) -> str:
    return {0: "nothing", 50: "half the bid", 100: "the bid", 200: "twice the bid"}.get(
        percent, f"{percent}% of the bid"
    )


def _game(rules: OptionValues) -> Iterator[str]:
    auction = not rules.stock
    if auction:
        yield "The deal passes to the left."
    else:
        yield "Each player scores meld plus trick points, and the deal alternates."
    if rules.game_deals:
        redeals = auction and (rules.all_pass == "redeal" or rules.misdeal_nines > 0)
        yield f"The game lasts {counted(rules.game_deals, 'deal')}{', not counting redeals' * redeals},"
        yield "and the highest total wins."
    elif auction and rules.must_bid_to_win:
        yield f"The game is won with {rules.target} or more, but only by a bidding side that has just"
        yield "made its contract; the highest total on that side wins."
    else:
        yield f"The game ends when a total reaches {rules.target}, and the highest total wins."
        if auction and rules.bidder_goes_out:
            yield "If members of the bidding side have reached it, only they can win."
    if rules.mercy:
        yield f"The game also ends when a total falls to -{rules.mercy}, and the highest total then wins."
    if rules.win_by_lead:
        yield f"A side also wins once it leads every opponent by {rules.win_by_lead}."
    if auction and rules.moon_wins:
        yield "A moon that is made wins the game for its side."
    if rules.play_on_ties:
        yield "If opponents would share the win, another deal is played."
    else:
        yield "Equal totals share the win."
