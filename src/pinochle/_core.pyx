"""The one boundary between Python and the rules in `_native/`.

It is a single compiled unit, so that every rule inlines. Each part checks its arguments, and then
loops without the GIL.
"""

include "_boundary/buffers.pxi"
include "_boundary/cards.pxi"
include "_boundary/rules.pxi"
include "_boundary/melds.pxi"
include "_boundary/tricks.pxi"
include "_boundary/random.pxi"
include "_boundary/arrays.pxi"
include "_boundary/actions.pxi"
include "_boundary/deal.pxi"
include "_boundary/players.pxi"
include "_boundary/solver.pxi"
include "_boundary/counts.pxi"
include "_boundary/runs.pxi"
include "_boundary/strength.pxi"
include "_boundary/sampling.pxi"
include "_boundary/search.pxi"
