"""Measures of whether samples and errors are true. `benchmarks/sampling.py` runs them at length."""

import math
from random import Random

import numpy as np

import pinochle as pn
from pinochle import batch
from pinochle._players.models import learned_model
from pinochle._players.reading import Knowledge

BINS = 10


def decisions(seed, rules):
    """A copy of a deal among learned players, at each turn that has a choice."""
    deal, player = pn.Deal(seed=seed, rules=rules), pn.players.LearnedPlayer()
    while not deal.is_over:
        if len(deal.legal_actions()) > 1:
            yield deal.copy()
        deal.apply(player.act(deal.view(deal.turn)))


def stage_of(deal):
    if deal.phase == "auction":
        return "early auction" if len(deal.actions) <= deal.rules.players else "late auction"
    if deal.phase != "play":
        return "exchange"
    tricks = deal.rules.hand_size + deal.rules.stock // 2
    return "early play" if 2 * len(deal.tricks) < tricks else "late play"


def one_a_stage(seed, rules):
    """{stage: a deal}, chosen by what every seat can see, so that the real cards stay a fair sample."""
    random, chosen = Random(seed), {}
    for deal in decisions(seed, rules):
        if deal.actions and stage_of(deal) not in chosen and random.random() < 0.25:
            chosen[stage_of(deal)] = deal
    return chosen


def figures_of(hand, deal):
    """In the auction, the longest suit stands for trump."""
    lengths = {suit: sum(card.suit is suit for card in hand) for suit in pn.Suit}
    trump = deal.trump or max(lengths, key=lengths.get)
    aces = sum(card.rank is pn.Rank.ACE for card in hand)
    return {"meld": pn.meld_points(hand, trump, rules=deal.rules), "trumps": lengths[trump], "aces": aces}


def ranks_of_truth(deal, seed, samples=100):
    """For one other seat's figures, the share of the samples below the truth. Ties are split at random."""
    random, model = Random(seed), learned_model()
    seat = (deal.turn + random.randrange(1, deal.rules.players)) % deal.rules.players
    inference = Knowledge.of(deal.view(deal.turn), model).inference(model)
    drawn = inference.repeated(seed, 0, round(samples * inference.candidates_a_sample))
    found = [figures_of(piles[seat], deal) for _, piles in drawn]
    ranks = {}
    for name, truth in figures_of(deal.hands[seat], deal).items():
        below, same = sum(each[name] < truth for each in found), sum(each[name] == truth for each in found)
        ranks[name] = (below + random.random() * (same + 1)) / (len(found) + 1)
    return ranks


def unevenness(ranks):
    """Chi-square against equal tenths, on BINS - 1 degrees of freedom."""
    counts, due = np.bincount([int(BINS * rank) for rank in ranks], minlength=BINS), len(ranks) / BINS
    return float(((counts - due) ** 2).sum() / due)


def errors_apart(one, other):
    error = math.hypot(one.error, other.error)
    return abs(one.mean - other.mean) / error if error else 0 if one.mean == other.mean else math.inf


def between_seeds(view, seed, **options):
    """For each action that has an error, by how many errors two seeds' values differ."""
    first, second = (
        {each.action: each.value for each in pn.advise(view, seed=2 * seed + run, threads=1, **options)}
        for run in range(2)
    )
    return [
        errors_apart(value, second[action])
        for action, value in first.items()
        if value.error or value != second[action]
    ]


def partners_meld_by_rejection(hand, known_meld, rules, deals, seed):
    """Seat 0's partners' meld in spades, over the plain shuffles that give each seat its known meld."""
    rng = np.random.default_rng(seed)
    ranks = "ATKQJ9" if rules.nines else "ATKQJ"
    unseen = pn.Hand([rank + suit for rank in ranks for suit in "SHDC"] * rules.copies) - pn.Hand(hand)
    codes, size, kept = (
        np.array([6 * card.suit.value + card.rank.value for card in unseen]),
        rules.hand_size,
        [],
    )

    def hands_of(shuffled, seat):
        cards = shuffled[:, (seat - 1) * size : seat * size] + 24 * np.arange(len(shuffled))[:, None]
        counts = np.bincount(cards.ravel(), minlength=24 * len(shuffled)).astype(np.uint8)
        return batch.pack(counts.reshape(-1, 4, 6), rules=rules)

    for _ in range(0, deals, 50_000):
        shuffled = rng.permuted(np.tile(codes, (50_000, 1)), axis=1)
        for seat, least in known_meld.items():
            shuffled = shuffled[batch.meld_points(hands_of(shuffled, seat), None, rules=rules) >= least]
        partners = range(rules.teams, rules.players, rules.teams)
        kept.append(sum(batch.meld_points(hands_of(shuffled, seat), "S", rules=rules) for seat in partners))
    melds = np.concatenate(kept)
    return pn.Estimate(float(melds.mean()), float(melds.std() / math.sqrt(len(melds))), len(melds))
