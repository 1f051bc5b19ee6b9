"""Whether advice in the auction is one answer, and a good one. Run `python benchmarks/bidding.py --help`.

Positions come from auctions among learned players. Every hint has the default effort.
"""

import argparse
import statistics
import time
from itertools import count, islice
from random import Random

from skill import BIDDING_GAMES, interval

import pinochle as pn
from pinochle._players.lookahead import Lookahead
from pinochle._players.models import learned_model
from pinochle._players.racing import race
from pinochle._players.reading import Knowledge
from pinochle.players import LearnedPlayer, SearchPlayer

NET = LearnedPlayer()


def hint(view, seed):
    return pn.hint(view, seed=seed, threads=1)


def positions(rules, first_seed, most_calls=8):
    """Seeds and deals in the auction, after each number of calls up to `most_calls` in turn."""
    for seed in count(first_seed):
        deal = pn.Deal(seed=seed, rules=rules)
        while deal.phase == "auction" and len(deal.actions) < seed % (most_calls + 1):
            deal.apply(NET.act(deal.view(deal.turn)))
        if deal.phase == "auction":
            yield seed, deal


def gain(deal, seat):
    """The seat's points less the mean of its opponents', once learned players have finished the deal."""
    while not deal.is_over:
        deal.apply(NET.act(deal.view(deal.turn)))
    points, alone = deal.score.points, [each for each in range(deal.rules.players) if each != deal.bidder]
    side = next((side for side in deal.sides or () if seat in side), [seat] if seat == deal.bidder else alone)
    return points[seat] - statistics.fmean(
        [each for other, each in enumerate(points) if other not in side] or [0]
    )


def after(deal, action):
    deal = deal.copy()
    deal.apply(action)
    return deal


def agreement(rules, args):
    """How often hint and hand_strength differ on the call or the limit. Target: never."""
    differences = 0
    for seed, deal in islice(positions(rules, args.seed), args.count):
        view = deal.view(deal.turn)
        ours, strength = hint(view, seed), pn.hand_strength(view, seed=seed, threads=1, progress=False)
        passes = strength.advice().startswith("Pass")
        differences += passes != (ours.actions[0].kind == "pass") or strength.hint() != ours
    return f"they differ in {differences} of {args.count}"


def seeds(rules, args):
    """How often two seeds give two kinds of call, not both marked close. Target: 1%, with 30% close."""
    unmarked, close, gaps, start = 0, 0, [], time.process_time()
    for seed, deal in islice(positions(rules, args.seed), args.count):
        first, second = (hint(deal.view(deal.turn), 2 * seed + turn) for turn in range(2))
        differ = first.actions[0].kind != second.actions[0].kind
        unmarked += differ and not (first.is_close and second.is_close)
        close += first.is_close + second.is_close
        if first.limit and second.limit:
            gaps.append(abs(first.limit - second.limit) / first.limit)
    seconds = (time.process_time() - start) / (2 * args.count)
    return (
        f"unmarked changes in {unmarked} of {args.count}; {close / (2 * args.count):.0%} close; "
        f"limits {statistics.mean(gaps):.1%} apart, and at most {max(gaps):.0%}; {seconds:.2f} s a hint"
    )


def aces(rules, args):
    """How often a hand with double aces and a marriage is told to pass as the opener. Target: never."""
    random, passes = Random(args.seed), 0
    for seed in range(args.seed, args.seed + args.count):
        suit = random.choice("SHDC")
        held = pn.Hand(f"AS AS AH AH AD AD AC AC K{suit} Q{suit}")
        rest = list(sum(pn.Deal(seed=0, rules=rules).hands, pn.Deal(seed=0, rules=rules).widow) - held)
        hand = held + random.sample(rest, rules.hand_size - len(held))
        view = pn.View.from_table(hand, dealer=rules.players - 1, rules=rules)
        passes += hint(view, seed).actions[0].kind == "pass"
    return f"told to pass in {passes} of {args.count}"


def layouts_that_fit(view, first_seed):
    """Deals in which learned players in the other seats make just the calls that were made."""
    for seed in count(first_seed):
        sample = view.sample(seed=seed)
        earlier = sample.copy()
        for _ in view.actions:
            action = earlier.undo()
            if earlier.turn != view.seat and NET.act(earlier.view(earlier.turn)) != action:
                break
        else:
            yield sample


def challenger(view, call, seed):
    """The best call by a longer search among many more, other than bids that would show false meld."""
    model, meld_bids = learned_model(), view.rules.has_meld_bids and view.seat not in dict(view.bids)
    bids = [action for action in view.legal_actions() if action.bid]
    jumps = [bid for bid in bids[1:] if not (meld_bids and bid.bid < view.rules.meld_bids + 10)]
    calls = [call, pn.Action("pass"), NET.act(view), *bids[:1], *jumps[:4], *jumps[5:24:3]]
    look = Lookahead(Knowledge.of(view, model), model, seed)
    return race(look, [(each,) for each in dict.fromkeys(calls)], 80_000)[0].plan[0]


def loss(rules, args):
    """What the best other call gains on a hint, if the net bids on after either. Target: 0.25 points."""
    sampled, exact, model = [], [], learned_model()
    for seed, deal in islice(positions(rules, args.seed, 4), args.count):
        view = deal.view(deal.turn)
        (call,) = hint(view, seed).actions
        if (other := challenger(view, call, seed + 1)) == call:
            sampled.append(0)
            exact.append(0)
            continue
        theirs, ours = Lookahead(Knowledge.of(view, model), model, seed + 2).try_out(
            [(other,), (call,)], 6000
        )
        sampled.append(theirs.lead_over(ours).mean)
        layouts = islice(layouts_that_fit(view, seed << 20), 400)
        gaps = [gain(after(each, other), view.seat) - gain(after(each, call), view.seat) for each in layouts]
        exact.append(statistics.fmean(gaps))
    return f"{interval(sampled)} on 6,000 samples, and {interval(exact)} on 400 deals with just those calls"


def limits(rules, args):
    """How often a seat that follows its hints bids past its last limit after minimum raises. Target: 5%."""
    turns = beyond = broken = early = 0
    for seed, deal in islice(positions(rules, args.seed, rules.players - 1), args.count):
        seat, limit = deal.turn, None
        while deal.phase == "auction" and seat not in deal.passed:
            view = deal.view(deal.turn)
            if deal.turn != seat:
                action = NET.act(view)
                limit = limit if action.bid in (None, view.least_bid) else None
            else:
                advice = hint(view, seed + len(deal.actions))
                (action,) = advice.actions
                if limit and view.least_bid:
                    turns += 1
                    beyond += view.least_bid > limit
                    broken += (action.bid or 0) > limit
                    early += not action.bid and view.least_bid <= limit
                limit = advice.limit
            deal.apply(action)
    return (
        f"past the limit in {broken} of {turns} turns, {beyond} of which began beyond it; "
        f"passed short of it in {early}"
    )


def search(rules, args):
    """What a seat gains if SearchPlayer makes its calls, over the net. Learned players do all else."""
    gains = []
    for seed in range(args.seed, args.seed + args.count):
        deal, seat = pn.Deal(seed=seed, rules=rules), seed % rules.players
        searched, player = deal.copy(), SearchPlayer(seed=seed)
        while searched.phase == "auction":
            searched.apply((player if searched.turn == seat else NET).act(searched.view(searched.turn)))
        gains.append(gain(searched, seat) - gain(deal, seat))
    return f"{interval(gains)} points a deal"


def main():
    measures = {each.__name__: each for each in (agreement, seeds, aces, loss, limits, search)}
    parser = argparse.ArgumentParser(
        epilog="\n".join(f"{name}: {each.__doc__}" for name, each in measures.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("count", type=int, help="of positions, under each rule set")
    parser.add_argument("--rules", nargs="+", default=BIDDING_GAMES)
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first; tuning used those below it")
    args = parser.parse_args()
    for name in args.rules:
        print(f"{name}: {measures[args.measure](pn.Rules.named(name), args)}", flush=True)


if __name__ == "__main__":
    main()
