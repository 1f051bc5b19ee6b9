"""`VectorEnv`: it is held against `Deal`, action by action."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from agreement import assert_all_occurred
from generators import exchange_unseen, random_action, random_rules, random_stock_rules
from observed import CARDS, CODES, counts, expected_fields

import pinochle as pn
from pinochle import batch, env
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer, SearchPlayer

each_preset = pytest.mark.parametrize("rules", pn.Rules.presets())


def numbered_deal(tables, number):
    rules = tables.rules
    dealt = batch.deal(1, first=number, rules=rules, seed=tables.seed)
    stock = [CARDS[code] for code in dealt.stock[0]] if rules.stock else []
    hands, widow = batch.unpack(dealt.hands[0]), batch.unpack(dealt.widow[0])
    return pn.Deal.from_hands(hands, widow, number % rules.players, stock=stock, rules=rules)


def gains(deal):
    points = deal.score.points
    opponents = [[seat for seat in range(len(points)) if seat not in side] for side in deal.sides]
    by_seat = {seat: others for side, others in zip(deal.sides, opponents, strict=True) for seat in side}
    return [points[seat] - np.mean([points[other] for other in by_seat[seat]]) for seat in range(len(points))]


def in_step_with_deals(rng, tables, deals_each=1):
    """Each position of random play, as a `Deal` and its observation. All else in a step is checked here."""
    ids = {tables.action(number): number for number in range(tables.action_count)}
    step, ended = tables.reset(), 0
    numbers = list(range(len(tables)))
    deals = [numbered_deal(tables, number) for number in numbers]
    while ended < deals_each * len(tables):
        assert step.number.tolist() == numbers
        chosen = []
        for table, deal in enumerate(deals):
            legal = [action for action in deal.legal_actions() if action in ids]
            assert step.seat[table] == deal.turn
            assert np.flatnonzero(step.legal[table]).tolist() == sorted(map(ids.get, legal))
            yield deal, step.observation[table]
            chosen.append(random_action(rng, legal))
            deal.apply(chosen[-1])
        step = tables.step([ids[action] for action in chosen])
        for table, deal in enumerate(deals):
            assert step.done[table] == deal.is_over
            if not deal.is_over:
                assert not step.points[table].any()
                assert not step.gain[table].any()
                continue
            assert tuple(step.points[table]) == deal.score.points
            if deal.sides:
                assert step.gain[table] == pytest.approx(gains(deal), rel=1e-6)
            numbers[table] += len(tables)
            deals[table], ended = numbered_deal(tables, numbers[table]), ended + 1


def assert_observed(tables, observation, view):
    fields = tables.decode(observation)
    expected = expected_fields(view, tables)
    assert set(fields) - set(expected) <= {"voids", "known", "served", "declarations"}
    assert {name: fields[name].tolist() for name in expected} == {
        name: np.array(value, int).tolist() for name, value in expected.items()
    }


def assert_inferences_hold(fields, deal):
    for place in range(deal.rules.players):
        held = np.array(counts(deal.hands[(deal.turn + place) % deal.rules.players]))
        assert not held.reshape(4, 6)[fields["voids"][place] == 1].any()
        if deal.rules.stock:
            assert (fields["served"][place] <= fields["tabled"][place]).all()
            assert (fields["tabled"][place] <= fields["known"][place]).all()
            assert (fields["known"][place] <= held).all()


def random_ids(step, generator):
    return (generator.random(step.legal.shape) * step.legal).argmax(axis=1)


@each_preset
def test_a_preset_agrees_with_the_referee(rng, rules):
    tables, voids = env.VectorEnv(2, rules=rules, seed=rng.getrandbits(64)), 0
    for deal, observation in in_step_with_deals(rng, tables):
        assert_observed(tables, observation, deal.view(deal.turn))
        assert_inferences_hold(fields := tables.decode(observation), deal)
        voids += int(fields["voids"].sum())
    assert voids


def test_any_rule_set_agrees_with_the_referee(rng):
    kinds = Counter()
    for make in [random_rules] * 50 + [random_stock_rules] * 10:
        tables = env.VectorEnv(1, rules=make(rng), seed=rng.getrandbits(64))
        for deal, observation in in_step_with_deals(rng, tables, 2):
            kinds.update(action.kind for action in deal.legal_actions()[-2:])
            if rng.random() < (0.05 if deal.phase in ("auction", "play") else 0.3):
                assert_observed(tables, observation, deal.view(deal.turn))
                assert_inferences_hold(tables.decode(observation), deal)
    assert_all_occurred(kinds, ["misdeal", "moon", "call", "give", "bury", "concede", "meld", "dix"])


def test_declarations_and_the_melds_that_cards_have_served(rng):
    tables, melds = env.VectorEnv(4, rules="two-handed", seed=1), 0
    for deal, observation in in_step_with_deals(rng, tables):
        fields = tables.decode(observation)
        made = [action for action in deal.actions if action.kind != "play"]
        listed = [
            (tables.action(number - 1), card) for number, card in fields["declarations"].tolist() if number
        ]
        assert [action for action, _ in listed] == made
        assert all(CARDS[card - 1] in action.cards if action.cards else not card for action, card in listed)
        if deal.actions and (cards := deal.actions[-1].cards):
            suits = len({card.suit for card in cards})
            assert fields["served"][0, {1: 0, 2: 1, 4: 2}[suits], [CODES[card] for card in cards]].all()
            melds += 1
    assert melds > 5


@each_preset
def test_exchanging_unseen_cards_changes_no_observation(rng, rules):
    tables, twins = env.VectorEnv(1, rules=rules, seed=3), 0
    for deal, observation in in_step_with_deals(rng, tables):
        if rng.random() < 0.1 and (twin := exchange_unseen(rng, deal, deal.turn, tries=3)):
            assert np.array_equal(tables._observe(twin, deal.turn)[0], observation)
            twins += 1
    assert twins


def test_a_view_has_the_observation_of_its_table(rng):
    """It is worked out from a deal that is drawn at random to fit the view."""
    for rules in [*pn.Rules.presets(), *(make(rng) for make in [random_rules, random_stock_rules] * 6)]:
        tables = env.VectorEnv(1, rules=rules, seed=3)
        for deal, observation in in_step_with_deals(rng, tables):
            if rng.random() < 0.2:
                seen, legal = tables.observe(deal.view(deal.turn))
                assert np.array_equal(seen, observation)
                assert {tables.action(number) for number in np.flatnonzero(legal)} <= {*deal.legal_actions()}
                assert legal.any()


def test_tables_have_equal_observations_just_when_they_have_equal_views(rng):
    """In so small a game, many tables differ only in what the seat has not seen, or in one bid."""
    small = {"copies": 1, "nines": False, "min_bid": 1, "max_opening_bid": 2, "max_bid": 2, "passing": 0}
    rules = pn.Rules(players=6, widow=2, **small)
    tables = env.VectorEnv(600, rules=rules, seed=1)
    step, deals = tables.reset(), [numbered_deal(tables, number) for number in range(len(tables))]
    generator, shared = np.random.default_rng(1), 0
    for _ in range(8):
        pairs = {
            (row.tobytes(), deal.view(deal.turn)) for row, deal in zip(step.observation, deals, strict=True)
        }
        assert len(pairs) == len({row for row, _ in pairs}) == len({view for _, view in pairs})
        shared += len(deals) - len(pairs)
        ids = random_ids(step, generator)
        step = tables.step(ids)
        for table, number in enumerate(ids):
            deals[table].apply(tables.action(number))
            if step.done[table]:
                deals[table] = numbered_deal(tables, int(step.number[table]))
    assert shared > 20


@each_preset
def test_the_numbering(rules):
    tables = env.VectorEnv(1, rules=rules)
    actions = [tables.action(number) for number in range(tables.action_count)]
    assert [tables.action_id(str(action)) for action in actions] == list(range(len(actions)))
    assert [str(action) for action in actions[:24]] == [f"play {card}" for card in CARDS]
    step = tables.reset()
    assert step.legal.shape == (1, len(actions))
    assert step.observation.shape == (1, tables.observation_size)
    places = list(tables.fields.values())
    assert [place.start for place in places] + [tables.observation_size] == [0] + [p.stop for p in places]
    if not tables.rules.stock:
        deal = pn.Deal(rules=rules)
        deal.apply(deal.legal_actions()[1])
        assert set(deal.legal_actions()) <= set(actions)


def test_too_many_bids_are_thinned_out(rng):
    rules = pn.Rules(max_opening_bid=10**6, max_bid=10**6)
    tables = env.VectorEnv(1, rules=rules, seed=1)
    bids = [bid for number in range(tables.action_count) if (bid := tables.action(number).bid)]
    assert (len(bids), bids[:512], bids[-1]) == (1024, list(range(40, 552)), 10**6)
    assert bids == sorted(set(bids))
    with pytest.raises(pn.PinochleError, match=r"bid 552 has no id: .* only 1,024 are numbered"):
        tables.action_id("bid 552")


def test_compiled_players_may_make_bids_that_have_no_id():
    rules = pn.Rules().scaled(100).replace(bid_steps=[[0, 1]])
    tables = env.VectorEnv(5, players=[None, *[RulePlayer()] * 4], rules=rules, seed=1)
    step, unnumbered = tables.reset(), 0
    amounts = np.array([tables.action(number).bid or 0 for number in range(tables.action_count)])
    for _ in range(60):
        fields = tables.decode(step.observation)
        for table in np.flatnonzero(fields["phase"][:, 0] * fields["bid"]):
            assert (step.legal[table] == (amounts > fields["bid"][table]))[amounts > 0].all()
            marked = amounts[amounts > 0][fields["auction"][table] > 0]
            assert marked[-1] == amounts[amounts <= fields["bid"][table]].max()
            unnumbered += fields["bid"][table] not in amounts
        passing = step.legal[:, tables.action_id("pass")] & (fields["last_bid"][:, 0] > 4000)
        bidding = (step.legal & (amounts > 0)).any(axis=1) & ~passing
        step = tables.step(np.where(bidding, (step.legal & (amounts > 0)).argmax(1), step.legal.argmax(1)))
    assert unnumbered


@each_preset
def test_compiled_seats_play_as_in_batch_play(rules):
    """The agent copies the rule player, so it needs the deal; the others' moves are made there too."""
    rules = pn.Rules.named(rules)
    others = [LearnedPlayer(slip=0.2), RandomPlayer(), RulePlayer(), RandomPlayer(seed=5), LearnedPlayer()]
    others = others[: rules.players - 1]
    tables = env.VectorEnv(1, players=[*others, None], rules=rules, seed=7)
    step, points = tables.reset(), []

    class Copier:
        def act(self, view):
            nonlocal step
            assert_observed(tables, step.observation[0], view)
            step = tables.step([tables.action_id(action := RulePlayer().act(view))])
            points.extend(step.points[step.done].tolist())
            return action

    rows = batch.play(3, players=[*others, Copier()], rules=rules, seed=7)
    assert points == rows["points"].tolist()


def test_deals_that_are_thrown_in_before_an_agents_turn_are_passed_over():
    rules = pn.Rules.named("cutthroat").replace(copies=4, misdeal_nines=1)
    tables = env.VectorEnv(3, players=[None, RulePlayer(), RulePlayer()], rules=rules, seed=1)
    step = tables.reset()
    assert step.seat.tolist() == [0, 0, 0]
    for table, number in enumerate(step.number.tolist()):
        for earlier in range(table, number + 1, 3):
            deal = numbered_deal(tables, earlier)
            while deal.turn:
                deal.apply(RulePlayer().act(deal.view(deal.turn)))
            assert deal.is_over == (earlier != number)
    assert step.number.max() > 2


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("play AS", r"table 2: cannot play AS \(id 5\) as seat 3 \(legal: pass, bid 40 to 60\)"),
        ("bid 61", "table 2: cannot bid 61"),
        ("concede", "table 2: cannot concede"),
        (-1, "table 2: an action's id must be from 0 to 514, got -1"),
        (515, "table 2: .* got 515"),
        (2**32 + 53, "table 2: .* got 4294967349"),
    ],
)
def test_an_illegal_id_names_its_table_and_changes_nothing(bad, message):
    tables, untouched = env.VectorEnv(4, seed=1), env.VectorEnv(4, seed=1)
    ids = [tables.action_id("bid 45")] * 4
    with pytest.raises(pn.IllegalActionError, match=message):
        tables.step([*ids[:2], tables.action_id(bad) if isinstance(bad, str) else bad, 0])
    assert tables.step(ids) == untouched.step(ids)


@pytest.mark.parametrize("rules", ["five-player", "single-deck", "two-handed"])
def test_every_id_that_the_mask_leaves_out_is_refused(rules):
    rules = pn.Rules.named(rules)
    rules = rules.replace(min_bid=40, max_opening_bid=42, max_bid=45, moon=100, misdeal_nines=2 * rules.nines)
    tables, generator = env.VectorEnv(1, rules=rules, seed=2), np.random.default_rng(1)
    step = tables.reset()
    for _ in range(25):
        for number in np.flatnonzero(~step.legal[0]):
            with pytest.raises(pn.IllegalActionError):
                tables.step([number])
        step = tables.step(
            [np.flatnonzero(step.legal[0])[0] if rules.passing else random_ids(step, generator)[0]]
        )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: env.VectorEnv(0), pn.PinochleError, "n must be from 1"),
        (lambda: env.VectorEnv(10**14), pn.PinochleError, "GiB"),
        (lambda: env.VectorEnv(1, players=[None] * 4), pn.PinochleError, "each of 5 seats"),
        (lambda: env.VectorEnv(1, players=RulePlayer()), TypeError, "players must be a list"),
        (lambda: env.VectorEnv(1, players=[RulePlayer()] * 5), pn.PinochleError, "no seat is left"),
        (lambda: env.VectorEnv(1, players=[None] * 4 + [SearchPlayer()]), pn.PinochleError, "seat 4 of"),
        (lambda: env.VectorEnv(1, players=[None] * 4 + [RulePlayer]), TypeError, "not its class"),
        (lambda: env.VectorEnv(2).step([53]), pn.PinochleError, r"shape \(2,\)"),
        (lambda: env.VectorEnv(1).step([53.0]), TypeError, "whole numbers"),
        (lambda: env.VectorEnv(1).step(np.ma.masked_all(1, int)), pn.PinochleError, "masked"),
        (lambda: env.VectorEnv(1).action(-1), pn.PinochleError, "from 0 to 514"),
        (lambda: env.VectorEnv(1).action_id("dix"), pn.PinochleError, "no such action"),
        (lambda: env.VectorEnv(1).action_id("bid 39"), pn.PinochleError, "no such action"),
        (lambda: env.VectorEnv(1).action_id("jump"), pn.NotationError, "jump"),
        (lambda: env.VectorEnv(1).observe(pn.Deal()), TypeError, "expected a View"),
        (lambda: env.VectorEnv(1).observe(pn.Deal(rules="cutthroat").view(0)), pn.RulesError, "cutthroat"),
        (lambda: env.VectorEnv(1).observe(pn.View.from_table("", seat=None)), pn.PinochleError, "onlooker"),
        (lambda: env.VectorEnv(1).decode(np.zeros(7, np.uint8)), pn.PinochleError, "shape"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_reset_starts_again_and_takes_a_seed():
    tables = env.VectorEnv(5, players=[None, None, RandomPlayer(), RandomPlayer(), None])
    first = tables.reset()
    tables.step(first.legal.argmax(axis=1))
    assert tables.reset() == first
    other = env.VectorEnv(5, players=[None, None, RandomPlayer(), RandomPlayer(), None], seed=9)
    assert tables.reset(seed=9) == other.reset() != first


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_by_itself(clone):
    tables = env.VectorEnv(8, players=[None, LearnedPlayer(), None, RandomPlayer()], rules="single-deck")
    step = tables.step(tables.reset().legal.argmax(axis=1))
    twin = clone(tables)
    for _ in range(40):
        ids = step.legal.argmax(axis=1)
        step = tables.step(ids)
        assert twin.step(ids) == step


def test_a_step_is_the_callers_to_keep_and_change():
    tables = env.VectorEnv(3, seed=1)
    first = tables.reset()
    kept, ids = copy.deepcopy(first), first.legal.argmax(axis=1)
    second = tables.step(ids)
    assert first == kept
    assert first.to_dict()["seat"] == [1, 2, 3]
    second.legal[:] = True
    with pytest.raises(pn.IllegalActionError):
        tables.step([0, 0, 0])


def test_threads_that_share_an_environment_take_turns():
    tables = env.VectorEnv(2000, seed=1)
    ids = np.full(2000, tables.action_id("pass"))

    def try_to_pass(_):
        try:
            return len(tables.step(ids).seat) == 2000
        except pn.IllegalActionError:
            return False

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(try_to_pass, range(12))) == 5


def test_every_field_is_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "environment.md").read_text("utf-8")
    rule_sets = pn.Rules(partner="called-left", passing=2), "two-handed"
    names = {name for rules in rule_sets for name in env.VectorEnv(1, rules=rules).fields}
    assert [name for name in names if f"`{name}`" not in page] == []


def test_pettingzoo_is_loaded_only_when_it_is_asked_for():
    program = "import sys; sys.modules['pettingzoo'] = None; from pinochle import env; env.pettingzoo()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.endswith('this environment needs PettingZoo: pip install "pinochle-kit[rl]"\n')
