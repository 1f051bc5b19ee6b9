"""Every public name, as a user's typed program has it. The tests run this file, and mypy checks it.

No expression may be of the type Any, so each result is pinned by `assert_type`.
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Literal, assert_type

import pinochle as pn
from pinochle import odds, players

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"


def cards() -> None:
    card = pn.Card(pn.Rank.TEN, pn.Suit.SPADES)
    assert_type((card.rank, card.suit, card.suit.symbol), tuple[pn.Rank, pn.Suit, str])
    assert_type((pn.Suit("h").value, pn.Rank("10").value), tuple[int, int])
    hand = pn.Hand([card, "AH"]) + pn.Card("JD") - "AH"
    assert_type(sorted(hand), list[pn.Card])
    assert_type((len(hand), hand.count("JD"), "JD" in hand), tuple[int, int, bool])
    assert_type(pn.Hand.from_mask(hand.mask), pn.Hand)
    assert_type(pn.backend(), Literal["avx512", "avx2", "neon", "portable"])
    assert_type(pn.__version__, str)


def cancelling() -> None:
    with pn.cancel_on(Event()):
        assert_type(pn.simulate(2), pn.Summary)


def rules() -> None:
    house = pn.Rules.named(pn.Rules.presets()[0]).replace(target=350, melds={"dix": (2, 4, 6, 8)}).scaled(10)
    assert_type((house.name, house.hand_size, house.nines), tuple[str, int, bool])
    assert_type((house.describe(), house.notes()), tuple[str, tuple[str, ...]])
    assert_type(house.melds["run"], tuple[int, ...])
    assert_type((house.card_points["A"], house.card_points[pn.Rank.TEN]), tuple[int, int])
    assert_type(pn.Rules(target=300).to_dict(), dict[str, object])
    with TemporaryDirectory() as folder:
        path = Path(folder, "house.toml")
        path.write_text(house.to_toml())
        assert_type(pn.Rules.load(path), pn.Rules)
        assert_type(pn.meld_points(HAND, None, rules=path), int)


def errors() -> None:
    try:
        pn.Deal(seed=1).apply("play AS")
    except (pn.NotationError, pn.RulesError, pn.IllegalActionError) as error:
        caught: pn.PinochleError = error
        assert isinstance(caught, ValueError)


def scoring() -> None:
    score = assert_type(pn.score_meld(HAND, "S"), pn.MeldScore)
    assert_type((score.total, score.cards, score.trump), tuple[int, pn.Hand, pn.Suit | None])
    meld = assert_type(score.melds[0], pn.Meld)
    assert_type((meld.name, meld.count, meld.points, meld.cards), tuple[str, int, int, pn.Hand])
    assert_type(pn.legal_cards(HAND, ["KH", "AH"], pn.Suit.SPADES), tuple[pn.Card, ...])
    assert_type((pn.trick_winner("KH AH", "S"), pn.trick_points("KH AH")), tuple[int, int])

    result = pn.score_deal(
        bidder=0, partner=2, bid=55, meld=[25, 4, 6, 0, 10], trick_points=[20, 5, 10, 5, 10]
    )
    assert_type((result.points, result.made, result.bid), tuple[tuple[int, ...], bool, int | None])
    sheet = pn.ScoreSheet(names=["Ann", "Bob", "Cy", "Di", "Ed"])
    sheet.add(result)
    assert_type(pn.ScoreSheet.from_json(sheet.to_json()).deals, tuple[pn.DealScore, ...])
    assert_type(sheet.totals + sheet.winners, tuple[int, ...])
    sheet.correct(0, pn.ScoreEntry(sheet, {"trump": "H"}, correcting=result).score())
    sheet.adjust([0, 0, -30, 0, 0], note="renege")
    assert_type(sheet.undo(), pn.DealScore | pn.Adjustment)


class Timid:
    def act(self, view: pn.View) -> pn.Action | str:
        return "pass" if view.phase == "auction" else players.RulePlayer().act(view)


def deals() -> None:
    first = pn.Deal(seed=7, dealer=1)
    deal = pn.Deal.from_hands(first.hands, first.widow, first.dealer)
    player: players.Player = players.RandomPlayer(seed=1)
    deal.apply("bid 40")
    while deal.turn is not None and len(deal.tricks) < 13:
        deal.apply(player.act(deal.view(deal.turn)))
    assert deal.turn is not None
    view = assert_type(deal.view(deal.turn), pn.View)
    assert_type((view.seat, view.hand, view.score), tuple[int, pn.Hand, pn.DealScore | None])
    assert_type(view.sample(seed=1), pn.Deal)
    assert_type(view.bids, tuple[tuple[int, int | None], ...])
    trick = assert_type(deal.tricks[0], pn.Trick)
    assert_type((trick.cards, trick.winner), tuple[tuple[pn.Card, ...], int])
    action = view.legal_actions()[0]
    assert_type((action.bid, action.suit, action.card), tuple[int | None, pn.Suit | None, pn.Card | None])
    assert_type(pn.Deal.from_json(deal.to_json()).copy().undo(), pn.Action)

    advice = assert_type(pn.advise(view, effort=50, seed=1)[0], pn.Advice)
    assert_type((advice.action, advice.value), tuple[pn.Action, pn.Estimate])
    assert_type(players.SearchPlayer(seed=1, effort=50).act(view), pn.Action)
    values: Mapping[pn.Card, int] = pn.solve(deal)
    assert_type(pn.solve(deal)[str(min(values))], int)


def runs() -> None:
    comparison = assert_type(pn.compare_rules("cutthroat", "single-deck", 100, seed=1), pn.Comparison)
    assert_type(assert_type(comparison["bid"], pn.Change).difference, pn.Estimate | None)
    game = assert_type(pn.play_game(players.RulePlayer(), seed=1), pn.Game)
    assert_type((game.deals[0], game.winners), tuple[pn.Deal, tuple[int, ...]])
    with ThreadPoolExecutor(2) as pool:
        summary = pn.simulate(100, seed=1, executor=pool, progress=lambda done, total: done / total)
    assert_type(summary, pn.Summary)
    figures = assert_type(summary.by_role["bidder"], pn.Figures)
    meld = assert_type(figures.meld, pn.Histogram)
    assert_type((meld.mean, meld.quantile(0.5), dict(meld)), tuple[float, int, dict[int, int]])
    gain = players.compare(Timid(), players.RulePlayer(), deals=2, seed=1)
    assert_type((gain.mean, gain.error, gain.samples), tuple[float, float, int])


def matches() -> None:
    match = pn.Match([None, players.RulePlayer(), None], rules="cutthroat", seed=1)
    match.advance()
    assert_type(pn.read_move("p", pn.Deal().view(1)), tuple[pn.Action, ...])
    notes = assert_type(pn.read_notes(f"hand: {HAND}", more=[("bids", "42")]), pn.TableNotes)
    assert_type((notes.missing, pn.View.from_notes(HAND)), tuple[str | None, pn.View])
    match.apply("pass", seat=match.turn)
    event = assert_type(pn.Match.from_json(match.to_json()).events(None, since=0)[0], pn.Event)
    assert_type((event.text, event.cards, match.view(None)), tuple[str, tuple[pn.Card, ...], pn.View])
    note = assert_type(pn.review(match.deal, 2, effort=50, seed=1)[0], pn.Note)
    assert_type((note.best, note.loss, note.is_mistake), tuple[pn.Action, pn.Estimate, bool])
    assert_type((match.view(0).hand.svg(felt=False), pn.Card.back_svg()), tuple[str, str])


def analysis() -> None:
    strength = assert_type(pn.hand_strength(HAND, samples=100, known={2: "AH"}, seed=1), pn.Strength)
    spades = assert_type(strength["S"], pn.SuitStrength)
    assert_type((spades.chance(60), spades.safe_bid(0.75)), tuple[float, int | None])
    assert_type((spades.expected_score(60), strength.best.total), tuple[pn.Estimate, pn.Estimate])
    assert_type(odds.meld_distribution("best", hand=HAND, draw=1), dict[int, Fraction])
    assert_type(odds.chance("AS AH AD AC", "QS QS JD JD", hand=HAND, draw=5), Fraction)
    lead = assert_type(odds.count("H") - odds.count([pn.Suit.SPADES, "A"]), odds.Count)
    condition = assert_type((lead == 2) & ~odds.holds("QS JD") | "AH", odds.Condition)
    assert_type(odds.chance(condition, "KS QS"), Fraction)
    assert_type(odds.read_condition("double pinochle", trump="S").cards, pn.Hand | None)
    shown = assert_type(pn.read_melds("run, pinochle", "S"), pn.Hand)
    assert_type(assert_type(pn.check_meld(HAND, shown, "S"), pn.MeldCheck).overlooked, tuple[pn.Meld, ...])
    assert_type(odds.split(9, (18, 18, 18)), dict[tuple[int, ...], Fraction])
    choice = pn.best_discards(pn.Hand(HAND) + "AH KS QD JH TD", "S", effort=100, seed=1)[0]
    assert_type((choice.cards, choice.value), tuple[pn.Hand, pn.Estimate])
    assert_type(pn.value_of_conceding(pn.Hand(HAND) + "AH KS QD JH TD", "S", seed=1), pn.Estimate)
    assert_type(pn.read_cards("AH JH"), tuple[pn.Card, ...])
    twelve = pn.Deal(seed=1, rules="single-deck").hands[0]
    assert_type(pn.which_exchange(twelve, rules="single-deck"), str)
    assert_type(pn.best_passes(twelve, "D", effort=100, rules="single-deck", seed=1), tuple[pn.Choice, ...])


if __name__ == "__main__":
    for part in (cards, cancelling, rules, errors, scoring, deals, runs, matches, analysis):
        part()

advice_in_words: pn.Hint = pn.hint(pn.Deal(seed=1).view(1), effort=500, seed=1)
easy: players.Player = players.LearnedPlayer(slip=0.3)
