"""A view holds what its seat may know, and nothing else."""

import json
import pickle

import pytest
from generators import PRESETS, exchange_unseen, random_deal, random_rules, referee_of, texts

import pinochle as pn
from pinochle.players import RandomPlayer, RulePlayer

FIVE = pn.Rules.named("five-player")
PUBLIC = (
    "rules dealer phase turn is_over bids passed bid bidder trump partner melds leader trick tricks score"
)


def test_a_view_shows_what_the_reference_says_that_the_seat_knows(rng):
    for _ in range(80):
        deal = random_deal(rng, random_rules(rng), rng.choice([None, None, None, "over"]))
        referee = referee_of(deal)
        for seat in range(deal.rules.players):
            view, known = deal.view(seat), referee.known_to(seat)
            assert (view.seat, texts(view.hand), texts(view.widow)) == (seat, known["hand"], known["widow"])
            assert [
                action.kind if action.kind in ("give", "bury") and action.card is None else str(action)
                for action in view.actions
            ] == known["actions"]
            assert sorted(texts(view.buried)) == (sorted(referee.buried) if seat == deal.bidder else [])
            assert list(view.legal_actions()) == (list(deal.legal_actions()) if seat == deal.turn else [])
            for name in PUBLIC.split():
                assert getattr(view, name) == getattr(deal, name), name


def assert_exchanges_change_nothing(rng, rule_sets):
    exchanged = 0
    for rules in rule_sets:
        deal = random_deal(rng, rules)
        seat = rng.choice([deal.turn, deal.turn, rng.randrange(rules.players)])
        twin = exchange_unseen(rng, deal, seat, tries=6)
        if twin is None or twin.hands == deal.hands:
            continue
        exchanged += 1
        view, other = deal.view(seat), twin.view(seat)
        assert view == other
        assert (view.to_dict(), repr(view)) == (other.to_dict(), repr(other))
        assert pickle.dumps(view) == pickle.dumps(other)
        if seat == deal.turn:
            for player in (RulePlayer, RandomPlayer):
                assert player(seed=1).act(view) == player(seed=1).act(other), rules
    assert exchanged > len(rule_sets) // 2


@pytest.mark.parametrize("name", PRESETS)
def test_unseen_cards_change_neither_the_view_nor_the_play(name, rng):
    assert_exchanges_change_nothing(rng, [pn.Rules.named(name)] * 6)


def test_unseen_cards_change_nothing_under_random_options(rng):
    assert_exchanges_change_nothing(rng, [random_rules(rng) for _ in range(70)])


def test_a_view_has_neither_the_hands_nor_the_seed():
    seed = 0x1234_5678_9ABC_DEF0
    deal = pn.Deal(seed=seed)
    view = deal.view(0)
    assert not hasattr(view, "hands")
    assert not hasattr(view, "seed")
    assert str(seed) not in json.dumps(view.to_dict())
    assert view == pn.Deal.from_hands(deal.hands, widow=deal.widow).view(0)
    assert view != deal.view(1)


def test_the_bidder_names_trump_before_seeing_the_widow(rng):
    deal = random_deal(rng, FIVE, "trump")
    assert not deal.view(deal.bidder).widow
    deal.apply("trump S")
    assert [seat for seat in range(5) if deal.view(seat).widow == deal.widow] == [deal.bidder]


def test_a_shown_widow_is_face_down_until_it_is_taken(rng):
    rules = pn.Rules.named("cutthroat")
    assert not random_deal(rng, rules, "auction").view(0).widow
    deal = random_deal(rng, rules, "trump")
    assert [deal.view(seat).widow for seat in range(3)] == [deal.widow] * 3


def test_an_unseen_burial_cannot_be_applied(rng):
    deal = random_deal(rng, FIVE, "bury")
    deal.apply(deal.legal_actions()[0])
    unseen = deal.view((deal.bidder + 1) % 5).actions[-1]
    deal.undo()
    with pytest.raises(pn.PinochleError):
        deal.apply(unseen)


@pytest.mark.parametrize("phase", ["auction", "trump", "passing", "bury", "play"])
def test_a_view_is_a_value_that_later_play_does_not_change(phase, rng):
    deal = random_deal(rng, FIVE.replace(passing=2), phase)
    view = deal.view(deal.turn)
    before, twin = json.dumps(view.to_dict()), pickle.loads(pickle.dumps(view))
    deal.apply(view.legal_actions()[0])
    assert json.dumps(view.to_dict()) == json.dumps(twin.to_dict()) == before
    assert (twin, list(twin.legal_actions())) == (view, list(view.legal_actions()))
    with pytest.raises(AttributeError):
        view.seat = 1


@pytest.mark.parametrize("seat", [5, -1, 2**32, 1.0, "1", None])
def test_a_seat_that_does_not_exist_is_refused(seat):
    with pytest.raises((pn.PinochleError, TypeError), match="seat"):
        pn.Deal(seed=1).view(seat)
