"""Whether samples and errors are true, and what they cost. Run `python benchmarks/sampling.py --help`."""

import argparse
import statistics
import sys
import time
import timeit
from collections import defaultdict
from pathlib import Path

from timing import SHUFFLE

import pinochle as pn

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import calibration
import layouts

PRESETS = pn.Rules.presets()
BIDDING_GAMES = [name for name in PRESETS if not pn.Rules.named(name).stock]
KNOWN_MELD = [
    ("double-deck", {2: 40, 1: 20}),
    ("double-deck", {2: 20, 3: 40}),
    ("double-deck", {1: 30, 2: 30, 3: 30}),
    ("double-deck", {2: 100}),
    ("double-deck", {1: 60, 2: 60}),
    ("single-deck", {2: 14, 3: 10}),
    ("triple-deck", {2: 40, 5: 60}),
]


def melds(args, seeds):
    """A partner's meld in hand_strength given known meld, against COUNT million plain shuffles."""
    for seed, (name, known_meld) in enumerate(KNOWN_MELD, seeds[0]):
        rules = pn.Rules.named(name).replace(passing=0)
        hand = pn.Deal(seed=seed, rules=rules).hands[0]
        options = {"known_meld": known_meld, "rules": rules, "seed": seed, "threads": 1, "progress": False}
        found = pn.hand_strength(hand, 5000, **options)["S"].partner_meld
        truth = calibration.partners_meld_by_rejection(hand, known_meld, rules, len(seeds) * 10**6, seed)
        apart = calibration.errors_apart(found, truth)
        print(f"{name}, {known_meld}: {found} against {truth}, {apart:.1f} errors apart", flush=True)


def endings(args, seeds):
    """Each caller's samples against counting, on COUNT small endings, with 3,000 samples each."""
    for name in args.rules or BIDDING_GAMES:
        rules = pn.Rules.named(name).replace(passing=0)
        cards = 5 if rules.widow > 3 else 8
        deals = list(filter(None, (layouts.ending(seed, rules, cards) for seed in seeds)))
        for caller in layouts.by_view_sample, layouts.by_advice:
            results = [layouts.chi_square(deal, deal.turn, 3000, caller) for deal in deals]
            squares, freedoms, errors = zip(*results, strict=True)
            print(
                f"{name}, {caller.__name__.replace('_', ' ')}: chi-square {sum(squares):.0f} "
                f"on {sum(freedoms)} degrees of freedom; largest error in a card's place {max(errors):.1%}",
                flush=True,
            )


def ranks(args, seeds):
    """The real hand's rank among the samples, in COUNT deals. One chi-square in 100 is over 21.7."""
    for name in args.rules or PRESETS:
        found = defaultdict(lambda: defaultdict(list))
        for seed in seeds:
            for stage, deal in calibration.one_a_stage(seed, name).items():
                for figure, rank in calibration.ranks_of_truth(deal, seed).items():
                    found[stage][figure].append(rank)
        for stage, by_figure in sorted(found.items()):
            cells = [
                f"{figure} {calibration.unevenness(ranks):.0f} (mean {statistics.mean(ranks):.2f})"
                for figure, ranks in by_figure.items()
            ]
            print(f"{name}, {stage}, {len(by_figure['meld'])} views: {', '.join(cells)}", flush=True)


def errors(args, seeds):
    """How often two seeds' values are far apart, at a few decisions after the auction in COUNT deals."""
    every = []
    for name in args.rules or PRESETS:
        apart = [
            distance
            for seed in seeds
            for deal in calibration.one_a_stage(seed, name).values()
            if deal.phase != "auction"
            for distance in calibration.between_seeds(deal.view(deal.turn), seed, effort=args.effort)
        ]
        every += apart
        print_apart(name, apart)
    print_apart("all", every)


def print_apart(name, apart):
    over_3, over_5 = (sum(distance > limit for distance in apart) for limit in (3, 5))
    print(
        f"{name}: of {len(apart)} values, {over_3 / len(apart):.2%} are over 3 errors apart "
        f"and {over_5} over 5; root mean square {statistics.fmean(each * each for each in apart) ** 0.5:.2f}",
        flush=True,
    )


def shuffles_a_sample(view):
    """For one suit, in a call of 2,000 samples that plays all four."""
    unit = min(timeit.repeat(SHUFFLE.work, number=1000, repeat=5)) / 1000
    start = time.process_time()
    pn.hand_strength(view, 2000, seed=1, threads=1, progress=False)
    return (time.process_time() - start) / (4 * 2000 * unit)


def costs(args, seeds):
    """A strength sample given the bids, in shuffles, after each call of COUNT auctions."""
    for name in args.rules or BIDDING_GAMES:
        found = defaultdict(list)
        shuffles_a_sample(pn.Deal(seed=0, rules=name).view(1))  # The players practise once.
        for seed in seeds:
            for deal in calibration.decisions(seed, name):
                calls = len(deal.actions)
                if deal.phase == "auction" and (calls <= 6 or calls % 3 == 0):
                    length = "no calls" if not calls else "1 to 6" if calls <= 6 else "more"
                    found[length].append(shuffles_a_sample(deal.view(deal.turn)))
        medians = ", ".join(f"{length} {statistics.median(each):.1f}" for length, each in found.items())
        print(f"{name}: median {medians}; worst {max(map(max, found.values())):.0f}", flush=True)


def main():
    measures = {each.__name__: each for each in (melds, endings, ranks, errors, costs)}
    parser = argparse.ArgumentParser(
        epilog="\n".join(f"{name}: {each.__doc__}" for name, each in measures.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("count", type=int)
    parser.add_argument("--rules", nargs="+", help="by default, every preset that the measure suits")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used those below it")
    parser.add_argument("--effort", type=int, default=100_000, help="of advice, in `errors`")
    args = parser.parse_args()
    measures[args.measure](args, range(args.seed, args.seed + args.count))


if __name__ == "__main__":
    main()
