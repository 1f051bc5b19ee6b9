# The loops behind `compare_rules`.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pinochle._native.cards.word cimport MAX_LANES
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.score cimport Outcome
from pinochle._native.studies.numbered cimport count_deal
from pinochle._native.studies.paired cimport (
    DEAL_FIGURES, TERMS, GameInPlay, Moments, Ratio, Scored, add_terms, is_in_play, length_of, score_game,
    write_ratios, write_scored,
)
from pinochle._native.trials.kernels cimport Job


cdef tuple moments_in_python(const Moments* moments):
    """The count, the sum of each term, and then the sums of their products, row by row."""
    cdef int row, column
    cdef list figures = [moments.count, *[moments.sums[row] for row in range(TERMS)]]
    for row in range(TERMS):
        for column in range(TERMS):
            upper = moments.upper[max(row, column)][min(row, column)]
            figures.append((<object>upper << 32) + moments.lower[max(row, column)][min(row, column)])
    return tuple(figures)


@cython.final
cdef class PairedDeals:
    """The figures of some deals under two rule sets. The first `kept` also keep their scores, for games."""

    cdef CompiledRules first, second
    cdef Counts first_counts, second_counts
    cdef Moments moments[DEAL_FIGURES]
    cdef bytearray scores
    cdef Scored* next_score
    cdef Py_ssize_t room

    def __cinit__(self, first, second, Py_ssize_t kept):
        self.first, self.second = compiled_rules(first), compiled_rules(second)
        self.first_counts, self.second_counts = Counts(), Counts()
        self.scores, self.room = bytearray(2 * kept * sizeof(Scored)), kept
        self.next_score = <Scored*><char*>self.scores

    cdef void count(self, const Outcome* first, const Outcome* second) noexcept nogil:
        cdef Ratio ratios[2][DEAL_FIGURES]
        cdef int figure
        count_deal(&self.first_counts.counter, &self.first.ruleset, first)
        count_deal(&self.second_counts.counter, &self.second.ruleset, second)
        write_ratios(&self.first.ruleset, first, ratios[0])
        write_ratios(&self.second.ruleset, second, ratios[1])
        for figure in range(DEAL_FIGURES):
            add_terms(&self.moments[figure], ratios[0][figure], ratios[1][figure])
        if self.room:
            write_scored(&self.first.ruleset, first, self.next_score)
            write_scored(&self.second.ruleset, second, self.next_score + 1)
            self.next_score, self.room = self.next_score + 2, self.room - 1

    def play(
        self, Seating first not None, Seating second not None, uint64_t seed, uint64_t start, uint64_t size
    ):
        cdef Outcome firsts[MAX_LANES]
        cdef Outcome seconds[MAX_LANES]
        cdef uint64_t done = 0, deal, count
        with nogil:
            while done < size:
                count = min(<uint64_t>MAX_LANES, size - done)
                play_some(first, seed, start + done, count, firsts)
                play_some(second, seed, start + done, count, seconds)
                for deal in range(count):
                    self.count(&firsts[deal], &seconds[deal])
                done += count

    def add_played(self, Position first not None, Position second not None):
        cdef Outcome firsts = outcome_of(first), seconds = outcome_of(second)
        self.count(&firsts, &seconds)

    def result(self):
        """Each rule set's `Counts`, the moments of each figure, and the scores that `PairedGames` takes."""
        cdef int figure
        counts = self.first_counts.complete(), self.second_counts.complete()
        moments = [moments_in_python(&self.moments[figure]) for figure in range(DEAL_FIGURES)]
        return counts, moments, bytes(self.scores)


cdef void play_some(
    Seating seating, uint64_t seed, uint64_t first, uint64_t count, Outcome* out
) noexcept nogil:
    """`out` has room for MAX_LANES deals, which is a multiple of every path's lanes."""
    cdef Job job = Job(&seating.compiled.ruleset, &seating.lineup, NULL)
    cdef uint64_t done = 0
    while done < count:
        seating.kernels.play_numbered(&job, seed, first + done, out + done)
        done += seating.kernels.lanes


@cython.final
cdef class PairedGames:
    """Scores a run's deals one after another as whole games, under two rule sets.

    Both games start at the same deal, so the shorter waits for the longer. A rule set whose game has not
    ended after LONGEST_GAME deals takes no further part.
    """

    cdef CompiledRules first, second
    cdef GameInPlay games[2]
    cdef Moments lengths

    def __cinit__(self, first, second):
        self.first, self.second = compiled_rules(first), compiled_rules(second)

    def score(self, bytes scores not None):
        cdef const Scored* deals = <const Scored*><const char*>scores
        cdef GameInPlay* games = self.games
        cdef const RuleSet* rules[2]
        cdef size_t deal, side
        rules[0], rules[1] = &self.first.ruleset, &self.second.ruleset
        for deal in range(<size_t>len(scores) // (2 * sizeof(Scored))):
            for side in range(2):
                if is_in_play(&games[side]):
                    score_game(rules[side], &games[side], &deals[2 * deal + side])
            if is_in_play(&games[0]) or is_in_play(&games[1]):
                continue
            if games[0].is_over or games[1].is_over:
                add_terms(&self.lengths, length_of(&games[0]), length_of(&games[1]))
                for side in range(2):
                    if games[side].is_over:
                        memset(&games[side], 0, sizeof(GameInPlay))

    def result(self):
        """The moments of the games' lengths, and for each rule set whether all of its games could end."""
        cdef Moments lengths = self.lengths
        cdef size_t side
        if not lengths.count:  # One game may be waiting for another that the run is too short to finish.
            add_terms(&lengths, length_of(&self.games[0]), length_of(&self.games[1]))
        return moments_in_python(&lengths), [
            self.games[side].is_over or is_in_play(&self.games[side]) for side in range(2)
        ]
