"""The two-handed game: random play against the reference, and a worked example of each rule."""

from collections import Counter

import pytest
import reference
from agreement import assert_agrees, assert_all_occurred, finished_alike, game_played_alike, played_alike
from generators import (
    deal_from,
    exchange_unseen,
    piles_of,
    random_deal,
    random_stock_rules,
    referee_of,
    texts,
)
from reference import dealing

import pinochle as pn

TWO = pn.Rules.named("two-handed")
UPGRADES = ("full", "difference", "none")

# Hearts are trump in the worked examples, so these are in no meld.
SPARE = ("TS", "TD", "TC", "9S", "9D", "9C")
RUN, KINGS, QUEENS, JACKS = "AH TH KH QH JH", "KS KH KD KC", "QS QH QD QC", "JS JH JD JC"


def holding(cards, turned="JH", **options):
    """A deal in which seat 0 leads. It holds these cards, and otherwise holds and draws spare ones."""
    rules = TWO.replace(**options)
    rest = reference.deck(rules.to_dict())
    for card in [*cards.split(), turned]:
        rest.remove(card)
    rest.sort(key=lambda card: (card not in SPARE, card[1] == "H"))
    own, size = cards.split() + rest, rules.hand_size
    first, other = own[: size + rules.stock // 2], [*own[size + rules.stock // 2 :], turned]
    stock = [card for pair in zip(first[size:], other[size:], strict=True) for card in pair]
    return deal_from([first[:size], other[:size], stock], 1, rules)


def win_a_trick(deal, lead=None):
    """For seat 0, by default with a spare card. Any turn to meld is ended first."""
    if deal.phase == "meld":
        deal.apply("draw")
    lead = lead or next(card for card in texts(deal.hands[0]) if card in SPARE)
    losing = next(card for card in texts(deal.hands[1]) if reference.trick_winner([lead, card], "H") == 0)
    return after(deal, f"play {lead}", f"play {losing}")


def after(deal, *actions):
    for action in actions:
        deal.apply(action)
    return deal


def melding(deal, *melds):
    """Seat 0 wins a trick for each meld, and makes it."""
    for cards in melds:
        win_a_trick(deal).apply(f"meld {cards}")
    return deal


def offered(deal, lead=None):
    """The melds that seat 0 may make after winning another trick."""
    actions = texts(win_a_trick(deal, lead).legal_actions())
    return {action.removeprefix("meld ") for action in actions if action.startswith("meld")}


def legal(deal):
    return set(texts(deal.legal_actions()))


def meld_of(deal):
    return [meld.total for meld in deal.melds]


def events_of(referee):
    """What the last action was, if it is rare."""
    seat, action = referee.history[-1] if referee.history else (None, "")
    if action == "dix":
        return ["dix tabled" if "9" + referee.trump in referee.tabled[seat] else "dix exchanged"]
    if action.startswith("play"):
        return ["one of two like cards played"] * (action[-2:] in referee.tabled[seat])
    if not action.startswith("meld"):
        return ["dealer's dix"] * (not action and any(referee.meld))
    _, meld, _ = referee.melds_made[-1]
    return [meld.name, *["multiple"] * (meld.count > 1)]


def test_random_play_agrees_with_the_reference_in_every_rare_event(rng):
    counts = Counter()
    house = [random_stock_rules(rng, meld_upgrade=upgrade) for upgrade in UPGRADES * 12]
    for rules in [*(TWO.replace(meld_upgrade=upgrade) for upgrade in UPGRADES * 4), *house]:
        deck = sorted(reference.deck(rules.to_dict()))
        for deal, referee in played_alike(rng, rules):
            counts.update(events_of(referee))
            piles = [*deal.hands, deal.stock, deal.trick, *(cards for _, cards, _, _ in referee.tricks)]
            assert sorted(card for pile in piles for card in texts(pile)) == deck
    events = [name for name in TWO.melds if name != "dix"]
    events += ["dealer's dix", "dix tabled", "dix exchanged", "multiple", "one of two like cards played"]
    assert_all_occurred(counts, events)


@pytest.mark.parametrize("upgrade", UPGRADES)
def test_random_melding_from_large_hands_agrees_with_the_reference(upgrade, rng):
    """With one class of meld and many copies, the same cards are melded again and built on."""
    counts, row = Counter(), (10, 50, 200, 900, 900, 900)
    for names in [("run", "royal_marriage"), ("pinochle",), ("aces",), ("kings",)] * 8:
        melds = {name: row if name in names else (0,) * 6 for name in TWO.melds}
        rules = TWO.replace(copies=6, nines=False, stock=12, melds=melds, meld_upgrade=upgrade)
        referee = next(referee for deal, referee in played_alike(rng, rules) if not deal.stock)
        counts.update(meld.family for _, meld, lesser in referee.melds_made if lesser)
    if upgrade == "none":
        assert not counts
    else:
        assert_all_occurred(counts, ("sequences", "arounds", "pinochles"), least=2)


def test_exactly_the_legal_melds_are_accepted_and_each_can_be_undone(rng):
    singles = [RUN, KINGS, QUEENS, JACKS, "QS JD", "KS QS", "KH QH", "KS QH", "KS QS JD", "9H"]
    candidates = {
        " ".join(["meld", *reference.in_order(cards.split() * n)]) for cards in singles for n in (1, 2)
    }
    candidates |= {"dix", "draw", "pass", "bid 40", "trump S", "concede", "moon", "misdeal", "play AS"}
    for _ in range(8):
        for deal, referee in played_alike(rng, random_stock_rules(rng)):
            if rng.random() < 0.3:
                for action in referee.legal_actions():
                    after(deal, action).undo()
                for action in candidates - set(referee.legal_actions()):
                    with pytest.raises(pn.IllegalActionError):
                        deal.apply(action)
                assert_agrees(deal, referee)


def test_the_stock_is_the_rest_of_the_shuffle(rng):
    for rules in [TWO, *(random_stock_rules(rng) for _ in range(10))]:
        seed = rng.getrandbits(64)
        hands, stock = dealing.deal(seed, 0, rules.to_dict())
        assert piles_of(pn.Deal(seed=seed, rules=rules)) == [*hands, stock]


def test_games_end_as_the_reference_says(rng):
    sheets = [game_played_alike(rng, random_stock_rules(rng), most_deals=6) for _ in range(12)]
    assert {sheet.rules.game_deals > 0 for sheet in sheets if sheet.winners} == {False, True}


def test_a_seat_sees_the_table_but_not_the_stock_or_the_other_hand(rng):
    moved = Counter()
    for rules in [*[TWO] * 15, *(random_stock_rules(rng) for _ in range(15))]:
        deal, seat = random_deal(rng, rules), rng.randrange(2)
        view, known = deal.view(seat), referee_of(deal).known_to(seat)
        assert (texts(view.hand), list(map(texts, view.tabled))) == (known["hand"], known["tabled"])
        assert (view.stock_size, view.turned and str(view.turned)) == (known["stock_size"], known["turned"])
        assert texts(view.actions) == known["actions"]
        assert not hasattr(view, "stock")
        if twin := exchange_unseen(rng, deal, seat, tries=6):
            assert (twin.view(seat), twin.view(seat).to_dict()) == (view, view.to_dict())
            moved.update(hand=twin.hands != deal.hands, stock=twin.stock != deal.stock)
    assert_all_occurred(moved, ("hand", "stock"), least=10)


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_turned_card_is_trump_and_the_non_dealer_leads(dealer):
    deal = deal_from(piles_of(holding("", turned="AD")), dealer, TWO)
    assert (deal.phase, deal.turn, deal.bidder, deal.sides) == ("play", 1 - dealer, None, ((0,), (1,)))
    assert ([len(hand) for hand in deal.hands], deal.stock_size, meld_of(deal)) == ([12, 12], 24, [0, 0])
    assert texts([deal.trump, deal.turned, deal.stock[-1]]) == ["D", "AD", "AD"]


def test_a_turned_nine_is_the_dealers_dix():
    assert meld_of(holding("", turned="9H")) == [0, 10]


# One copy, three cards each, and hearts turned. The winners draw the first cards, and the losers the second.
TINY = TWO.replace(copies=1, stock=18)
TINY_HANDS = [["AS", "9S", "JH"], ["TS", "QH", "9C"]]
TINY_DRAWS = ["KS QS JS AD TD KD QD JD AH", "9D AC TC KC QC JC 9H KH TH"]


def tiny(*actions):
    stock = [card for pair in zip(*map(str.split, TINY_DRAWS), strict=True) for card in pair]
    return deal_from([*TINY_HANDS, stock], 1, TINY, actions)


def test_any_card_may_be_played_while_there_is_a_stock():
    assert legal(tiny("play 9S")) == legal(tiny("play JH")) == {"play TS", "play QH", "play 9C"}


@pytest.mark.parametrize(("card", "winner"), [("9C", 0), ("TS", 1), ("QH", 1)])
def test_the_winner_may_meld_then_draws_first_and_leads(card, winner):
    deal = tiny("play 9S", f"play {card}")
    assert (deal.phase, deal.turn, legal(deal)) == ("meld", winner, {"draw"})
    deal.apply("draw")
    assert (deal.phase, deal.turn, deal.stock_size) == ("play", winner, 16)
    assert ("KS" in deal.hands[winner], "9D" in deal.hands[1 - winner]) == (True, True)


def test_the_loser_draws_the_turned_card_and_the_rules_of_play_begin():
    hands = ["AS TS KS QS JS KH 9H AD TD KD AC", "9S AH QH QD JD 9D TC KC QC JC 9C"]
    deal = deal_from([*map(str.split, hands), ["JH", "TH"]], 1, TINY.replace(stock=2))
    after(deal, "play AC", "play 9S", "meld KS QS")
    assert texts(deal.tabled[0]) == ["KS", "QS"]
    deal.apply("draw")
    assert (deal.turned, deal.stock, "TH" in deal.hands[1], str(deal.trump)) == (None, (), True, "H")
    assert (texts(deal.tabled[0]), "KS" in deal.hands[0], meld_of(deal)) == ([], True, [20, 0])
    assert legal(after(deal.copy(), "play KD")) == {"play QD", "play JD", "play 9D"}
    assert legal(after(deal.copy(), "play AS")) == {"play AH", "play TH", "play QH"}
    assert legal(after(deal.copy(), "play KH")) == {"play AH", "play TH"}
    assert after(deal, "play AD", "play 9D").phase == "play"  # no turn for the dix


def test_one_meld_a_turn_scores_at_once_and_stays_in_the_hand():
    deal = holding("KS QS JD 9H")
    assert legal(win_a_trick(deal)) == {"meld KS QS", "meld QS JD", "dix", "draw"}
    deal.apply("meld KS QS")
    assert (meld_of(deal), texts(deal.tabled[0]), legal(deal)) == ([20, 0], ["KS", "QS"], {"dix", "draw"})
    assert {"play KS", "play QS"} <= legal(after(deal, "draw"))


def test_a_meld_is_written_like_a_hand():
    action = pn.Action("meld JD QS")
    assert (str(action), texts(action.cards)) == ("meld QS JD", ["QS", "JD"])


def test_the_first_dix_takes_the_turned_card_and_the_second_is_tabled():
    deal = after(win_a_trick(holding("9H 9H KH", turned="QH")), "dix")
    assert (meld_of(deal), str(deal.turned), texts(deal.tabled[0])) == ([10, 0], "9H", [])
    assert legal(deal) == {"meld KH QH", "dix", "draw"}
    after(deal, "meld KH QH", "dix")
    assert (meld_of(deal), texts(deal.tabled[0]), legal(deal)) == ([60, 0], ["KH", "QH", "9H"], {"draw"})


def test_a_dix_worth_nothing_still_takes_the_turned_card():
    deal = after(win_a_trick(holding("9H", turned="AH", melds={"dix": (0, 0)})), "dix")
    assert (meld_of(deal), "AH" in deal.hands[0], "9H" in deal.hands[0]) == ([0, 0], True, False)


def test_a_double_is_made_at_once_only_where_it_is_worth_more_than_two_singles():
    cards = "KS KS QS QS JD JD"
    assert offered(holding(cards)) == {"KS QS", "QS JD", "QS QS JD JD"}
    assert offered(holding(cards, melds={"marriage": (20, 41), "pinochle": (40, 80)})) == {
        *("KS QS", "KS KS QS QS", "QS JD")
    }
    assert meld_of(melding(holding(cards), "KS QS", "KS QS")) == [40, 0]


def test_a_meld_worth_nothing_cannot_be_made():
    assert offered(holding("KS QS QS JD JD", melds={"marriage": (0, 0), "pinochle": (0, 300)})) == {
        "QS QS JD JD"
    }


def test_a_run_has_the_ranks_of_the_rules_and_no_extras():
    options = {"run_cards": "AKQ", "run_marriage": "counted", "run_extra": 40, "roundhouse_bonus": (100, 200)}
    assert offered(holding(f"{RUN} KH", **options)) == {"AH KH QH", "KH QH"}
    assert meld_of(melding(holding(f"{RUN} KH", **options), "AH KH QH")) == [150, 0]
    assert meld_of(melding(holding(f"{KINGS} {QUEENS}", **options), KINGS, QUEENS)) == [140, 0]


@pytest.mark.parametrize(
    ("lesser", "greater", "full", "difference"),
    [("KH QH", RUN, 190, 150), ("QS JD", "QS QS JD JD", 340, 300)],
)
def test_a_greater_meld_on_a_lesser(lesser, greater, full, difference):
    assert meld_of(melding(holding(greater), lesser, greater)) == [full, 0]
    assert meld_of(melding(holding(greater, meld_upgrade="difference"), lesser, greater)) == [difference, 0]
    assert greater not in offered(melding(holding(greater, meld_upgrade="none"), lesser))


def test_a_run_is_greater_than_any_royal_marriages_and_never_scores_below_nothing():
    deal = holding(f"{RUN} KH QH", meld_upgrade="difference", melds={"royal_marriage": (40, 300)})
    assert meld_of(melding(deal, "KH KH QH QH", RUN)) == [300, 0]


def test_the_difference_is_from_the_most_valuable_lesser_meld():
    double = "AH AH TH TH KH KH QH QH JH JH"
    deal = holding(double, turned="9H", meld_upgrade="difference", melds={"run": (150, 1500)})
    assert meld_of(melding(deal, "KH QH", RUN, "KH QH")) == [40 + 110 + 40, 10]
    assert meld_of(melding(deal, double)) == [190 + 1500 - 150, 10]


def test_the_marriage_in_a_run_is_used_up():
    assert offered(melding(holding(f"{RUN} KH"), RUN)) == set()
    assert offered(melding(holding(f"{RUN} KH QH"), RUN)) == {"KH QH"}


def test_a_card_serves_once_in_each_class():
    deal = melding(holding(f"{QUEENS} KS JD JD"), "KS QS", "QS JD", QUEENS)
    assert (meld_of(deal), offered(deal)) == ([120, 0], set())


def test_a_fifth_king_does_not_renew_kings():
    assert offered(melding(holding(f"{KINGS} KS"), KINGS)) == set()


def test_a_meld_needs_a_card_from_the_hand():
    deal = melding(holding(f"{KINGS} {QUEENS}"), KINGS, QUEENS)
    assert offered(deal) == set()
    with pytest.raises(
        pn.IllegalActionError, match=r"^cannot meld KS QS: both cards are already on the table"
    ):
        deal.apply("meld KS QS")


def test_a_tabled_copy_is_melded_before_a_concealed_one():
    assert texts(melding(holding("KS QS QS JD"), "KS QS", "QS JD").tabled[0]) == ["KS", "QS", "JD"]


@pytest.mark.parametrize(("concealed", "added"), [("KS QS", "KS"), ("QS", "QS")])
def test_the_first_card_with_a_concealed_copy_gives_it_to_a_meld_that_needs_one(concealed, added):
    deal = melding(holding(f"{KINGS} {QUEENS} {concealed}"), KINGS, QUEENS, "KS QS")
    assert texts(deal.tabled[0]) == reference.in_order(f"{KINGS} {QUEENS} {added}".split())


def test_a_tabled_copy_is_played_before_a_concealed_one():
    deal = melding(holding("KS KS QS QS"), "KS QS")
    assert (offered(deal, lead="KS"), texts(deal.tabled[0])) == ({"KS QS"}, ["QS"])


def test_of_tabled_copies_that_in_more_classes_is_played_first_and_else_the_earlier():
    # The first queen is married. The second makes the pinochle, which needs a concealed card.
    deal = melding(holding(f"KS KS QS QS {JACKS} JD"), "KS QS", JACKS, "QS JD")
    assert offered(deal.copy(), lead="QS") == {"KS QS"}
    assert offered(melding(deal, "KS QS"), lead="QS") == {"QS JD"}


def test_the_250_trick_points_are_rounded_and_added_to_the_meld(rng):
    assert sum(finished_alike(rng, TWO)[0].score.trick_points) == 250
    for tricks, points in [([137, 113], (330, 190)), ([136, 114], (320, 190)), ([0, 250], (190, 330))]:
        assert pn.score_deal(bidder=None, meld=[190, 80], trick_points=tricks, rules=TWO).points == points


def test_the_options_of_a_contract_play_no_part():
    options = {
        "min_meld": 500,
        "min_trick_points": 500,
        "meld_needs_trick": True,
        "moon": 100,
        "lead_trump": True,
    }
    assert legal(holding("AS AH", misdeal_nines=1, **options)) == legal(holding("AS AH"))
    score = pn.score_deal(bidder=None, meld=[40, 0], trick_points=[0, 250], rules=TWO.replace(**options))
    assert score.points == (40, 250)


@pytest.mark.parametrize(
    ("meld", "options", "winners"),
    [
        ([870, 860], {}, ()),
        ([880, 860], {}, (0,)),
        ([880, 900], {}, (1,)),
        ([890, 880], {}, (0, 1)),
        ([880, 0], {"must_bid_to_win": True}, (0,)),
        ([0, 0], {"game_deals": 1}, (1,)),
    ],
)
def test_the_highest_total_at_the_target_wins(meld, options, winners):
    sheet = pn.ScoreSheet(rules=TWO.replace(**options))
    sheet.add(pn.score_deal(bidder=None, meld=meld, trick_points=[120, 130], rules=sheet.rules))
    assert sheet.winners == winners


def test_a_notebook_is_told_of_no_contracts():
    page = pn.simulate(10, rules="two-handed", seed=1)._repr_html_()
    assert "<caption>10 deals among learned players, two-handed rules</caption>" in page
