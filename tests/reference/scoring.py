"""The sides, the score of one deal, and the end of a game."""


def sides(bidder, partner, options):
    """In the order of their lowest seats. Empty where they depend on a bidder and there is none."""
    seats = list(range(options["players"]))
    if options["partner"] == "none":
        return [[seat] for seat in seats]
    if options["partner"] == "fixed":
        return [seats[team :: options["teams"]] for team in range(options["teams"])]
    if bidder is None:
        return []
    bidders = [seat for seat in seats if seat in (bidder, partner)]
    return sorted([bidders, [seat for seat in seats if seat not in bidders]])


def bidding_side(bidder, partner, options):
    return next((side for side in sides(bidder, partner, options) if bidder in side), [])


def rounded(trick_points, options):
    if not options["round_up_from"]:
        return trick_points
    tens, last_digit = divmod(trick_points, 10)
    return 10 * (tens + (last_digit >= options["round_up_from"]))


def score_deal(bidder, partner, bid, meld, trick_points, conceded, options, tricks_won=None, moon=False):
    """Each seat's points, and whether the bid, or the moon if one was declared, was made."""
    if options["stock"]:
        return [meld[seat] + rounded(trick_points[seat], options) for seat in (0, 1)], False
    points = [0] * options["players"]
    if bidder is None:
        return points, False

    def of(side, by_seat):
        return sum(by_seat[seat] for seat in side)

    def won_a_trick(side):
        return of(side, trick_points if tricks_won is None else tricks_won) > 0

    def took_enough(side):
        if options["meld_needs_trick"] and not won_a_trick(side):
            return False
        return of(side, trick_points) >= options["min_trick_points"]

    bidders = bidding_side(bidder, partner, options)
    defenders = [side for side in sides(bidder, partner, options) if side != bidders]
    total = of(bidders, meld) + rounded(of(bidders, trick_points), options)
    if moon:
        made = not any(won_a_trick(side) for side in defenders)
        gain = options["moon"] + (total if options["moon_adds"] else 0)
        loss = max(options["moon_penalty"] or options["moon"], bid)
    else:
        made = (
            not conceded
            and of(bidders, meld) >= options["min_meld"]
            and took_enough(bidders)
            and total >= bid
        )
        gain, loss = total, bid
    for seat in bidders:
        points[seat] = gain if made else -loss
    if moon and made:
        return points, made

    for side in defenders:
        if not conceded and not took_enough(side):
            continue
        for seat in side:
            if of(side, meld) >= options["min_meld"]:
                points[seat] += of(side, meld) if options["defenders_share_meld"] else meld[seat]
            points[seat] += options["concede_bonus"] if conceded else rounded(of(side, trick_points), options)
    return points, made


def winners(deals, options):
    """The seats that have won after these deals, each (points, bidding side, made). Empty if play goes on."""
    if not deals:
        return []
    seats = range(options["players"])
    totals = [sum(points[seat] for points, _, _ in deals) for seat in seats]
    _, bidders, made = deals[-1]

    reached = [seat for seat in seats if totals[seat] >= options["target"]]
    if options["game_deals"]:
        played = [side for _, side, _ in deals if side or options["stock"]]
        contenders = seats if len(played) >= options["game_deals"] else []
    elif options["must_bid_to_win"] and not options["stock"]:
        contenders = [seat for seat in reached if made and seat in bidders]
    elif options["bidder_goes_out"]:
        contenders = [seat for seat in reached if seat in bidders] or reached
    else:
        contenders = reached
    if not contenders and options["mercy"] and min(totals) <= -options["mercy"]:
        contenders = seats
    return [seat for seat in contenders if totals[seat] == max(totals[other] for other in contenders)]
