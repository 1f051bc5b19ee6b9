"""The sides, the score of one deal, and the end of a game."""

import math
from fractions import Fraction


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


def percent_of(bid, percent):
    return math.ceil(Fraction(bid * percent, 100))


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
        gain, loss = total, percent_of(bid, options["set_penalty"])
        if conceded:
            loss = min(loss, bid)
    for seat in bidders:
        points[seat] = gain if made else -loss

    for side in defenders:
        if conceded:
            scores_meld, tricks = options["concede_meld"], 0
        elif moon and made:
            scores_meld, tricks = options["moon_spares_meld"], 0
        elif took_enough(side):
            scores_meld, tricks = True, rounded(of(side, trick_points), options)
        else:
            scores_meld, tricks = False, 0
        for seat in side:
            points[seat] = tricks
            if scores_meld and of(side, meld) >= options["min_meld"]:
                points[seat] += of(side, meld) if options["defenders_share_meld"] else meld[seat]
            if not made:
                share = percent_of(bid, options["set_share"])
                while options["round_up_from"] and share % 10:
                    share += 1
                points[seat] += share + options["concede_bonus" if conceded else "set_bonus"]
    return points, made


def winners(deals, options):
    """The seats that have won after these deals. Empty if play goes on.

    Each is (points, bidding side, made, moon). An adjustment has None for its bidding side.
    """
    deals = [deal for deal in deals if deal[1] != [] or options["stock"]]  # without the redeals
    if not deals:
        return []
    seats = range(options["players"])
    totals = [sum(deal[0][seat] for deal in deals) for seat in seats]
    _, bidders, made, moon = deals[-1]
    must_bid = options["must_bid_to_win"] and not options["stock"]
    if bidders is None and must_bid:
        return []
    bidders = bidders or []
    if moon and made and options["moon_wins"]:
        return bidders

    def opponents(seat):
        teams = options["teams"] if options["partner"] == "fixed" else options["players"]
        return [other for other in seats if other % teams != seat % teams]

    reached = [seat for seat in seats if totals[seat] >= options["target"]]
    if options["game_deals"]:
        played = [deal for deal in deals if deal[1] is not None]
        contenders = seats if len(played) >= options["game_deals"] else []
    elif must_bid:
        contenders = [seat for seat in reached if made and seat in bidders]
    elif options["bidder_goes_out"]:
        contenders = [seat for seat in reached if seat in bidders] or reached
    else:
        contenders = reached
    if not contenders and options["mercy"] and min(totals) <= -options["mercy"]:
        contenders = seats
    if not contenders and (lead := options["win_by_lead"]):
        contenders = [
            seat for seat in seats if all(totals[seat] >= totals[o] + lead for o in opponents(seat))
        ]
    best = [seat for seat in contenders if totals[seat] == max(totals[other] for other in contenders)]
    if options["play_on_ties"] and any(other in best for seat in best for other in opponents(seat)):
        return []
    return best
