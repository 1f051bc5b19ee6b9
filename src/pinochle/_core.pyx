"""The one boundary between Python and the rules in `_native/`.

It is a single compiled unit, so that every rule inlines. Each part checks its arguments, and then
loops without the GIL.
"""

include "_bindings/buffers.pxi"
include "_bindings/cards.pxi"
include "_bindings/rules.pxi"
include "_bindings/paths.pxi"
include "_bindings/melds.pxi"
include "_bindings/tricks.pxi"
include "_bindings/random.pxi"
include "_bindings/meld_arrays.pxi"
include "_bindings/arrays.pxi"
include "_bindings/actions.pxi"
include "_bindings/moves.pxi"
include "_bindings/scores.pxi"
include "_bindings/position.pxi"
include "_bindings/referee.pxi"
include "_bindings/follower.pxi"
include "_bindings/players.pxi"
include "_bindings/solver.pxi"
include "_bindings/counts.pxi"
include "_bindings/simulation.pxi"
include "_bindings/sampling.pxi"
include "_bindings/strength.pxi"
include "_bindings/search.pxi"
include "_bindings/environment.pxi"
