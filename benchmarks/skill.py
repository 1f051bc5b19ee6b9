"""How well the computer players play, with 95% intervals. Run `python benchmarks/skill.py --help`.

These take minutes each, so they are a script and not part of `pytest benchmarks`.
"""

import argparse
import math
import statistics
import sys
import time
import timeit
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from timing import SHUFFLE

import pinochle as pn
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer, SearchPlayer, compare

TESTS = Path(__file__).parents[1] / "tests"
CARD_PLAY = pn.Rules.named("single-deck").replace(passing=0, min_bid=1)


class FlatMonteCarlo:
    """Tries each legal card with random playouts, 1,000 in all, on sampled deals."""

    def __init__(self, seed):
        self.random = Random(seed)

    def act(self, view):
        cards = [action for action in view.legal_actions() if action.kind == "play"]
        points = dict.fromkeys(cards, 0)
        for _ in range(1000 // len(cards) if len(cards) > 1 else 0):
            sample = view.sample(seed=self.random.getrandbits(64))
            for card in cards:
                deal = sample.copy()
                deal.apply(card)
                while legal := deal.legal_actions():
                    deal.apply(legal[int(self.random.random() * len(legal))])
                points[card] += sum(deal.score.trick_points[view.seat % 2 :: 2])
        return max(cards, key=points.get)


PLAYERS = {
    "random": RandomPlayer,
    "rule": RulePlayer,
    "flat": FlatMonteCarlo,
    "learned": LearnedPlayer,
    "quick": partial(LearnedPlayer, quick=True),
    "version-1": partial(LearnedPlayer, weights=TESTS / "samples" / "weights-v1.weights"),
    "search": SearchPlayer,
}
BIDDING_GAMES = [name for name in pn.Rules.presets() if not pn.Rules.named(name).stock]


def with_contract(deal, trump):
    """Seat 0 takes the contract at the least bid. The dealer must be on its right."""
    for action in (f"bid {deal.rules.min_bid}", *["pass"] * (deal.rules.players - 1)):
        deal.apply(action)
    deal.apply(f"trump {trump}")
    return deal


def play_on(deal, players):
    """Nobody concedes."""
    while not deal.is_over:
        action = players[deal.turn].act(deal.view(deal.turn))
        deal.apply(deal.legal_actions()[0] if action.kind == "concede" else action)
    return deal.score


def interval(values):
    return f"{statistics.mean(values):.2f} ± {1.96 * statistics.stdev(values) / math.sqrt(len(values)):.2f}"


def duplicate_pair(first, second, seed):
    players, taken = [PLAYERS[name](seed=seed) for name in (first, second)], 0
    for side in (0, 1):
        deal = pn.Deal(seed=seed, dealer=3, rules=CARD_PLAY)
        ((longest, _),) = Counter(card.suit for card in deal.hands[0]).most_common(1)
        score = play_on(with_contract(deal, longest), [players[(seat + side) % 2] for seat in range(4)])
        taken += sum(score.trick_points[side::2])
    return taken / 2


def cards(args, seeds, pool):
    """Duplicate single-deck card play: the first player's share of the 25 trick points."""
    taken = list(pool.map(partial(duplicate_pair, *args.players), seeds, chunksize=4))
    print(f"{args.players[0]} against {args.players[1]}: {interval(taken)} of 25, in {len(taken)} pairs")


def gain_between(first, second, rules, seeds, jobs):
    gain = compare(first, second, len(seeds), rules=rules, seed=seeds[0], threads=jobs, progress=False)
    return gain.mean, 1.96 * gain.error


def deals(args, seeds, pool):
    """Whole deals: the first player's gain over the second, in points a deal."""
    for name in args.rules or pn.Rules.presets():
        gain, margin = gain_between(*(PLAYERS[each](seed=1) for each in args.players), name, seeds, args.jobs)
        print(f"{name}: {gain:+.2f} ± {margin:.2f}", flush=True)


def houses(args, seeds, pool):
    """LearnedPlayer against RulePlayer under 100 random rule sets, drawn as the tests draw them."""
    sys.path.insert(0, str(TESTS))
    from generators import random_rules

    random, verdicts = Random(args.seed), Counter()
    for _ in range(100):
        gain, margin = gain_between(LearnedPlayer(), RulePlayer(), random_rules(random), seeds, args.jobs)
        verdicts["a clear gain" if gain > margin else "a clear loss" if gain < -margin else "neither"] += 1
    print(", ".join(f"{verdict} in {times}" for verdict, times in verdicts.most_common()))


def signals(args, seeds, pool):
    """What a pair of LearnedPlayers gains by meld bids in double deck, against a pair that makes none."""
    pair = LearnedPlayer(signals=True), LearnedPlayer(signals=False)
    print("{:+.2f} ± {:.2f}".format(*gain_between(*pair, "double-deck", seeds, args.jobs)))


def bidding(args, seeds, pool):
    """How contracts end at a table of the first player's kind."""
    for name in args.rules or BIDDING_GAMES:
        table = PLAYERS[args.players[0]](seed=1)
        rows = pn.batch.play(len(seeds), players=table, rules=name, seed=seeds[0], progress=False)
        rates = ", ".join(f"{rows[key].mean():.1%} {key}" for key in ("made", "conceded", "passed_out"))
        print(f"{name}: {rates}, mean bid {rows['bid'].mean():.1f}")


def decisions(args, seeds, pool):
    """The time that SearchPlayer takes where it has a choice, in shuffles."""
    for name in args.rules or pn.Rules.presets():
        times, shuffles = [], []
        for seed in seeds:
            shuffles += timeit.repeat(SHUFFLE.work, number=2000, repeat=25)
            deal, player = pn.Deal(seed=seed, rules=name), SearchPlayer(seed=seed)
            while not deal.is_over:
                has_choice, start = len(deal.legal_actions()) > 1, time.process_time()
                deal.apply(player.act(deal.view(deal.turn)))
                times += [time.process_time() - start] * has_choice
        mean, most, unit = statistics.mean(times), max(times), min(shuffles) / 2000
        print(f"{name}: mean {mean / unit:,.0f} ({mean * 1000:.0f} ms), most {most / unit:,.0f}")


def by_tenths(suit, rules, total):
    """For each tenth of predicted chance that holds a bid: that chance, and whether the bid was made."""
    tenths = defaultdict(list)
    for bid in range(rules.min_bid, min(rules.max_bid, max(suit.makes, default=0)) + 1):
        if 0 < (chance := suit.chance(bid)) < 1:
            tenths[int(10 * chance)].append((chance, total >= bid))
    return {
        tenth: min(bids, key=lambda bid: abs(10 * bid[0] - tenth - 0.5)) for tenth, bids in tenths.items()
    }


def print_tenths(name, forecasts):
    misses = []
    for tenth in range(10):
        cases = [each[tenth] for each in forecasts if tenth in each]
        if len(cases) > 1:
            predicted, made = 100 * statistics.mean(case[0] for case in cases), [100 * x for _, x in cases]
            misses.append(statistics.mean(made) - predicted)
            print(f"{name}: predicted {predicted:.1f}%, made {interval(made)}%, of {len(cases)}")
    if misses:
        mean, most = statistics.mean(map(abs, misses)), max(misses, key=abs)
        print(f"{name}: off by {mean:.1f} points on average, and by {most:+.1f} at most", flush=True)


def forecast(name, kind, seed):
    rules = pn.Rules.named(name)
    deal = pn.Deal(seed=seed, dealer=rules.players - 1, rules=rules)
    suit = pn.hand_strength(deal.hands[0], 500, rules=rules, seed=seed, threads=1, progress=False).best
    if suit.nameable_chance < 1:
        return {}
    score = play_on(with_contract(deal, suit.trump), [PLAYERS[kind](seed=seed)] * rules.players)
    return by_tenths(suit, rules, score.points[0])


def chances(args, seeds, pool):
    """How hand_strength's chances hold when players of the first kind play the deal out."""
    for name in args.rules or BIDDING_GAMES:
        print_tenths(name, list(pool.map(partial(forecast, name, args.players[0]), seeds, chunksize=4)))


def forecast_after_bids(name, seed):
    """The dealer rates its hand at its first turn, and takes the contract. Also whether its partner bid."""
    deal, player = pn.Deal(seed=seed, dealer=3, rules=name), LearnedPlayer()
    while deal.phase == "auction" and deal.turn != 3:
        deal.apply(player.act(deal.view(deal.turn)))
    if deal.phase != "auction":
        return None, {}
    partner_bid = deal.view(3).actions[1].bid is not None
    suit = pn.hand_strength(deal.view(3), 256, seed=seed, threads=1, progress=False).best
    bids = [action for action in deal.legal_actions() if action.bid]
    if suit.nameable_chance < 1 or not bids:
        return None, {}
    deal.apply(bids[0])
    while deal.phase == "auction":
        deal.apply("pass")
    deal.apply(f"trump {suit.trump}")
    score = play_on(deal, [player] * 4)
    meld, tricks = sum(score.meld[1::2]), sum(score.trick_points[1::2])
    is_saved = meld >= deal.rules.min_meld and tricks >= deal.rules.min_trick_points
    return partner_bid, by_tenths(suit, deal.rules, is_saved * (meld + tricks))


def auctions(args, seeds, pool):
    """How the chances hold among LearnedPlayers, given the bids heard."""
    for name in args.rules or ["single-deck", "double-deck"]:
        found = list(pool.map(partial(forecast_after_bids, name), seeds, chunksize=16))
        for partner_bid, words in ((True, "bid"), (False, "passed")):
            print_tenths(f"{name}, partner {words}", [each for bid, each in found if bid is partner_bid])


class IgnoresTheScore:
    """The same player, shown views without the game's totals."""

    def __init__(self, player):
        self.player = player

    def act(self, view):
        return self.player.act(pn.View.from_dict(view.to_dict() | {"totals": None}))


def duplicate_games(rules, effort, seed):
    player, wins = SearchPlayer(seed=seed, effort=effort), 0
    for side in (0, 1):
        table = [player if seat % 2 == side else IgnoresTheScore(player) for seat in range(4)]
        wins += side in pn.play_game(table, rules=rules, seed=seed).winners
    return 50 * wins


def games(args, seeds, pool):
    """Duplicate single-deck games to 60: how many a quick SearchPlayer wins against one that has no score."""
    rules = pn.Rules.named("single-deck").replace(target=60)
    wins = list(pool.map(partial(duplicate_games, rules, 500), seeds, chunksize=4))
    print(f"{interval(wins)}%, in {len(wins)} pairs of games")


def main():
    every = cards, deals, houses, signals, bidding, decisions, chances, auctions, games
    measures = {each.__name__: each for each in every}
    parser = argparse.ArgumentParser(
        epilog="\n".join(f"{name}: {each.__doc__}" for name, each in measures.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("count", type=int, help="of deals")
    parser.add_argument("--players", nargs=2, choices=PLAYERS, default=["search", "flat"])
    parser.add_argument("--rules", nargs="+", help="by default, every preset that the measure suits")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used those below it")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        measures[args.measure](args, range(args.seed, args.seed + args.count), pool)


if __name__ == "__main__":
    main()
