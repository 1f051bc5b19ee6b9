"""One deal of either kind, from the cards to the score."""

from .auction import AuctionDeal
from .stock import StockDeal


def Referee(hands, widow, dealer, options, stock=()):
    """A deal at its start. The stock is from the top, and its last card is the turned one."""
    if options["stock"]:
        return StockDeal(hands, stock, dealer, options)
    return AuctionDeal(hands, widow, dealer, options)
