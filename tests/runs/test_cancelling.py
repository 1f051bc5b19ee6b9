"""Another thread can stop any slow call."""

import multiprocessing
import threading
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import pinochle as pn

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
HOURS = 10**9  # deals to play


def at(phase):
    deal = pn.Deal(seed=7)
    while deal.phase != phase:
        deal.apply("bid 40" if deal.bid is None else pn.players.RulePlayer().act(deal.view(deal.turn)))
    return deal


def view_at(phase):
    deal = at(phase)
    return deal.view(deal.turn)


SLOW_CALLS = {
    "simulate": lambda threads: pn.simulate(HOURS, threads=threads),
    "strength": lambda threads: pn.hand_strength(HAND, HOURS, threads=threads),
    "hint in the auction": lambda threads: pn.hint(view_at("auction"), effort=HOURS, threads=threads),
    "hint to bury": lambda threads: pn.hint(view_at("bury"), effort=HOURS, threads=threads),
    "advice on trump": lambda threads: pn.advise(view_at("trump"), effort=HOURS, threads=threads),
    "review": lambda threads: pn.review(at("over"), 1, effort=HOURS, threads=threads),
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", SLOW_CALLS)
def test_a_call_under_way_stops_and_leaves_no_thread(name, threads):
    left = threading.Event()

    def work():
        with pn.cancel_on(left):
            threading.Timer(0.05, left.set).start()
            with pytest.raises(CancelledError):
                SLOW_CALLS[name](threads)
        return pn.simulate(2).count

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(work).result() == 2
    assert [thread for thread in threading.enumerate() if thread.name.startswith("pinochle")] == []


def test_the_event_stays_behind_when_tasks_go_to_other_processes():
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        pn.cancel_on(threading.Event()),
    ):
        assert pn.simulate(4, seed=1, executor=pool) == pn.simulate(4, seed=1)


def test_only_an_event_will_do():
    with pytest.raises(TypeError, match=r"threading\.Event"):
        pn.cancel_on(True)
