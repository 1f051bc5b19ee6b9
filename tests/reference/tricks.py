"""Which cards may be played, who wins a trick, and what it is worth."""

from .cards import deck, height, in_order, of_suit


def trick_winner(trick, trump):
    """The position of the winning card. Of equals, `max` keeps the first."""
    contenders = of_suit(trick, trump) or of_suit(trick, trick[0][1])
    return trick.index(max(contenders, key=height))


def trick_points(cards, options):
    return sum(options["card_points"].get(card[0], 0) for card in cards)


def total_trick_points(options):
    return trick_points(deck(options), options) + options["last_trick"]


def permitted_cards(hand, led, trump, options):
    following, trumps = of_suit(hand, led), of_suit(hand, trump)
    if following:
        return following + trumps if options["follow"] == "suit-or-trump" else following
    return trumps if trumps and options["must_trump"] else hand


def legal_cards(hand, trick, trump, options):
    """The distinct legal cards, in the order of a hand."""
    if not trick:
        return in_order(set(hand))
    led = trick[0][1]
    following = of_suit(hand, led)
    permitted = permitted_cards(hand, led, trump, options)

    must_head = {
        "never": False,
        "trump-lead": led == trump,
        "trump": led == trump or not following,
        "always": True,
        "even-if-trumped": True,
    }[options["must_head"]]
    required = []
    if must_head:
        required = [card for card in permitted if trick_winner([*trick, card], trump) == len(trick)]
    if not required and options["must_head"] == "even-if-trumped":
        best = max(map(height, of_suit(trick, led)))
        required = [card for card in following if height(card) > best]
    return in_order(set(required or permitted))
