"""One position at a real table, as notes and as a view."""

import pinochle as pn

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
FILE = f"""\
hand: {HAND}
bids: 44 pass pass pass pass
trump: D
bidder: 3
partner: me
meld: KC QC; none; QS JD; KD QD
play: AH JH
"""
VIEW = pn.View.from_table(
    HAND,
    ["bid 44", *["pass"] * 4, "trump D", *["bury ?"] * 5, "play AH", "play JH"],
    dealer=2,
    partner=0,
    melds=[None, "KC QC", "", "QS JD", "KD QD"],
)
