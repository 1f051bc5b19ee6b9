"""A deal as plain text, with every seat's cards face up."""

from __future__ import annotations

from .._game.deal import Deal


def table_text(deal: Deal) -> str:
    turn = "" if deal.is_over else f", player_{deal.turn} to act"
    facts = [
        f"dealer player_{deal.dealer}",
        deal.bid and f"bid {deal.bid} by player_{deal.bidder}",
        deal.trump is not None and f"trump {deal.trump}",
        deal.called is not None and f"called {deal.called}",
        deal.partner is not None and f"partner player_{deal.partner}",
        deal.moon and "moon",
        deal.stock_size and f"stock {deal.stock_size}, turned {deal.turned}",
    ]
    lines = [f"{deal.rules.name}: {deal.phase}{turn}", ", ".join(fact for fact in facts if fact)]
    lines += [_seat_line(deal, seat) for seat in range(deal.rules.players)]
    if deal.trick:
        lines.append(f"trick, led by player_{deal.leader}: {' '.join(map(str, deal.trick))}")
    if deal.actions:
        lines.append(f"last action: {deal.actions[-1]}")
    return "\n".join(lines)


def _seat_line(deal: Deal, seat: int) -> str:
    figures = []
    if deal.melds:
        taken = sum(trick.points for trick in deal.tricks if trick.winner == seat)
        figures += [f"meld {deal.melds[seat].total}", f"in tricks {taken}"]
    elif seat in deal.passed:
        figures.append("passed")
    if deal.score is not None:
        figures.append(f"scores {deal.score.points[seat]}")
    return f"player_{seat}: {deal.hands[seat] or '-'}" + f" ({', '.join(figures)})" * bool(figures)
