"""Study a house rule: how high can the five-player minimum bid go before the dealer suffers for it?

    python examples/house_rule.py [PICTURE] [DEALS]

It needs matplotlib: pip install "pinochle-kit[plot]"
"""

import sys

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import pinochle as pn


def study(picture="house_rule.png", deals=200_000):
    minimums = range(30, 61, 5)
    # With one seed, every rule set is tried on the same cards.
    summaries = [pn.simulate(int(deals), rules=pn.Rules(min_bid=bid), seed=1) for bid in minimums]

    print("Minimum  Made  Stuck  Bidder's score")
    for bid, summary in zip(minimums, summaries, strict=True):
        score = summary.by_role["bidder"].points.mean
        print(f"{bid:7}  {summary.made_rate:4.0%}  {summary.passed_out_rate:5.0%}  {score:14.1f}")

    figure = Figure(layout="constrained")
    ax = figure.add_subplot(xlabel="Minimum bid", title="Five-player pinochle among learned players")
    ax.plot(minimums, [summary.made_rate for summary in summaries], "o-", label="Contracts made")
    ax.plot(minimums, [summary.passed_out_rate for summary in summaries], "s--", label="Dealer stuck with it")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend()
    figure.savefig(picture)
    print(f"Saved {picture}")


if __name__ == "__main__":
    study(*sys.argv[1:])
