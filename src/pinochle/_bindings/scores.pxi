# Sides and scores, for deals that the referee has run and for those played at a real table.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from pinochle._native.cards.cardset cimport whole_suit
from pinochle._native.rules.auction cimport award_contract
from pinochle._native.rules.game cimport winners
from pinochle._native.rules.ruleset cimport MAX_PLAYERS, RuleSet
from pinochle._native.rules.score cimport Outcome, contract_payoff, paid_for_set, rounded, settle
from pinochle._native.rules.sides cimport Seats, one_seat, only_seat, possible_partners, side_of, team_of
from pinochle._native.rules.table cimport Table

from pinochle._support.checks import whole


cdef inline object seat_among(Seats seat):
    return only_seat(seat) if seat else None


cdef tuple seats_in(Seats seats):
    return tuple([seat for seat in range(MAX_PLAYERS) if seats & one_seat(seat)])


cdef int checked_seat(const RuleSet* ruleset, str name, seat) except -1:
    return whole(name, seat, 0, ruleset.players - 1)


cdef Seats read_seats(const RuleSet* ruleset, seats) except? 1:
    cdef Seats found = 0
    for seat in seats:
        found |= 0 if seat is None else one_seat(checked_seat(ruleset, "seat", seat))
    return found


cdef tuple by_seat(const RuleSet* ruleset, const uint32_t* figures):
    return tuple([<int>figures[seat] for seat in range(ruleset.players)])


cdef tuple sides_with(const RuleSet* ruleset, Seats bidding_side):
    """The sides, in the order of their lowest seats. Without a bidding side, only fixed teams are known."""
    if not (ruleset.teams or bidding_side):
        return ()
    cdef int seat
    sides = [
        team_of(ruleset, one_seat(seat)) if ruleset.teams else side_of(ruleset, bidding_side, one_seat(seat))
        for seat in range(ruleset.players)
    ]
    return tuple([seats_in(side) for side in dict.fromkeys(sides)])


cdef dict score_fields(const RuleSet* ruleset, const Table* table):
    cdef Outcome outcome
    settle(ruleset, table, &outcome)
    return {
        "points": by_seat(ruleset, outcome.points),
        "made": outcome.made != 0,
        "bidding_side": seats_in(outcome.bidding_side),
        "bidder": seat_among(outcome.bidder),
        "partner": seat_among(outcome.partner),
        "bid": outcome.bid or None,
        "trump": suit_among(outcome.trumps),
        "conceded": outcome.conceded != 0,
        "meld": by_seat(ruleset, outcome.meld),
        "trick_points": by_seat(ruleset, outcome.taken),
        "tricks_won": by_seat(ruleset, outcome.tricks_won),
        "moon": outcome.moon != 0,
    }


def sides_of(rules, bidding_side=()):
    """The sides, given the bidding one. Without that, the teams if the rules fix them, or else none."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return sides_with(&compiled.ruleset, read_seats(&compiled.ruleset, bidding_side))


def partners_for(rules, bidder):
    """The seats that can be this bidder's partner."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return seats_in(possible_partners(&compiled.ruleset, read_seats(&compiled.ruleset, [bidder])))


def settle_deal(
    rules, bidder, partner, int bid, trump, bint conceded, bint moon, meld, trick_points, tricks_won
):
    """The fields of a DealScore, from figures that the caller has checked."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef const RuleSet* ruleset = &compiled.ruleset
    cdef Table table
    cdef int seat
    memset(&table, 0, sizeof(Table))
    award_contract(ruleset, &table, read_seats(ruleset, [bidder]), bid)
    table.partner = read_seats(ruleset, [partner])
    table.bidding_side |= table.partner
    table.trumps, table.conceded, table.moon = whole_suit(read_trump(trump)), conceded, moon
    for seat in range(ruleset.players):
        table.meld[seat], table.taken[seat] = meld[seat], trick_points[seat]
        table.tricks_won[seat] = tricks_won[seat]
    return score_fields(ruleset, &table)


def rounded_trick_points(rules, int points):
    """A side's trick points, as they count in its score."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return <int>rounded(&compiled.ruleset, points)


def payoff(rules, int bid, int highest_made):
    """What each of the bidding side scores, if its figures would make contracts up to `highest_made`."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return <int>contract_payoff(&compiled.ruleset, bid, highest_made)


def set_payment(rules, int bid, bint conceded=False):
    """What each of the others gains by a set or a concession, whatever their meld and tricks."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return <int>paid_for_set(&compiled.ruleset, bid, conceded)


def game_winners(rules, totals, int64_t deals, bidding_side=(), bint made=False, bint moon=False):
    """The seats that have won after so many `deals`, not counting redeals. The rest is the last deal's."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef const RuleSet* ruleset = &compiled.ruleset
    cdef int64_t figures[MAX_PLAYERS]
    cdef int seat
    for seat in range(ruleset.players):
        figures[seat] = totals[seat]
    return seats_in(winners(ruleset, figures, deals, read_seats(ruleset, bidding_side), made, moon))
