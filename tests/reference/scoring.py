"""The score of one deal."""


def bidding_side(bidder, partner, options):
    if options["partner"] == "fixed":
        return [seat for seat in range(options["players"]) if seat % 2 == bidder % 2]
    return [bidder] if partner is None else sorted([bidder, partner])


def defending_sides(bidders, options):
    others = [seat for seat in range(options["players"]) if seat not in bidders]
    return [[seat] for seat in others] if options["partner"] == "none" else [others]


def score_deal(bidder, partner, bid, meld, trick_points, conceded, options):
    """Each seat's points, and whether the bid was made."""
    points = [0] * options["players"]

    def of(side, by_seat):
        return sum(by_seat[seat] for seat in side)

    bidders = bidding_side(bidder, partner, options)
    made = (
        not conceded
        and of(bidders, meld) >= options["min_meld"]
        and of(bidders, trick_points) >= options["min_trick_points"]
        and of(bidders, meld) + of(bidders, trick_points) >= bid
    )
    for seat in bidders:
        points[seat] = of(bidders, meld) + of(bidders, trick_points) if made else -bid

    for side in defending_sides(bidders, options):
        if not conceded and of(side, trick_points) < options["min_trick_points"]:
            continue
        for seat in side:
            if of(side, meld) >= options["min_meld"]:
                points[seat] += of(side, meld) if options["defenders_share_meld"] else meld[seat]
            if not conceded:
                points[seat] += of(side, trick_points)
    return points, made
