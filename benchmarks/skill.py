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
from pinochle.players import RandomPlayer, RulePlayer, SearchPlayer, compare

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


PLAYERS = {"random": RandomPlayer, "rule": RulePlayer, "flat": FlatMonteCarlo, "search": SearchPlayer}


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


def deals(args, seeds, pool):
    """Whole deals: SearchPlayer's gain over RulePlayer, in points a deal."""
    for name in args.rules:
        gain = compare(SearchPlayer(), RulePlayer(), len(seeds), rules=name, seed=seeds[0], threads=args.jobs)
        print(f"{name}: {gain.mean:+.2f} ± {1.96 * gain.error:.2f}, in {gain.samples} deals", flush=True)


def bidding(args, seeds, pool):
    """How RulePlayers' contracts end."""
    for name in args.rules:
        rows = pn.batch.play(len(seeds), rules=name, seed=seeds[0], progress=False)
        rates = ", ".join(f"{rows[key].mean():.1%} {key}" for key in ("made", "conceded", "passed_out"))
        print(f"{name}: {rates}, mean bid {rows['bid'].mean():.1f}")


def decisions(args, seeds, pool):
    """The time that SearchPlayer takes where it has a choice, in shuffles."""
    for name in args.rules:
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


def forecast(name, seed):
    """For each tenth of predicted chance that holds a bid: that chance, and whether the bid was made."""
    rules = pn.Rules.named(name)
    deal = pn.Deal(seed=seed, dealer=rules.players - 1, rules=rules)
    suit = pn.hand_strength(deal.hands[0], 2000, rules=rules, seed=seed, threads=1, progress=False).best
    if suit.nameable_chance < 1:
        return {}
    score = play_on(with_contract(deal, suit.trump), [SearchPlayer(seed=seed)] * rules.players)
    total = max(score.points[0], 0)  # What is short of the least bid is short of every bid.
    tenths = defaultdict(list)
    for bid in range(rules.min_bid, rules.max_bid + 1):
        if 0 < (chance := suit.chance(bid)) < 1:
            tenths[int(10 * chance)].append((chance, total >= bid))
    return {
        tenth: min(bids, key=lambda bid: abs(10 * bid[0] - tenth - 0.5)) for tenth, bids in tenths.items()
    }


def chances(args, seeds, pool):
    """How hand_strength's chances hold when SearchPlayers play the deal out."""
    for name in args.rules:
        forecasts = list(pool.map(partial(forecast, name), seeds, chunksize=4))
        for tenth in range(10):
            cases = [each[tenth] for each in forecasts if tenth in each]
            if len(cases) > 1:
                predicted = statistics.mean(100 * chance for chance, _ in cases)
                made = interval([100 * made for _, made in cases])
                print(f"{name}: predicted {predicted:.1f}%, made {made}%, of {len(cases)}", flush=True)


def sampling(args, seeds, pool):
    """view.sample against counting, on endings of 8 cards, with 5,000 samples each."""
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from layouts import chi_square, ending

    for name in args.rules:
        rules = pn.Rules.named(name).replace(passing=0)
        endings = filter(None, (ending(seed, rules, 5 if rules.widow > 3 else 8) for seed in seeds))
        squares, freedoms, errors = zip(*(chi_square(deal, deal.turn, 5000) for deal in endings), strict=True)
        print(
            f"{name}: chi-square {sum(squares):.0f} on {sum(freedoms)} degrees of freedom; "
            f"largest error in a card's place {max(errors):.1%}, in {len(errors)} endings"
        )


def main():
    measures = {each.__name__: each for each in (cards, deals, bidding, decisions, chances, sampling)}
    parser = argparse.ArgumentParser(
        epilog="\n".join(f"{name}: {each.__doc__}" for name, each in measures.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("count", type=int, help="of deals")
    parser.add_argument("--players", nargs=2, choices=PLAYERS, default=["search", "flat"])
    parser.add_argument("--rules", nargs="+", default=pn.Rules.presets())
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used those below it")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        measures[args.measure](args, range(args.seed, args.seed + args.count), pool)


if __name__ == "__main__":
    main()
