# The figures of a range of trials, in a form that merges exactly and travels between machines.

cimport cython
from libc.stdlib cimport free

from pinochle._native.studies.counter cimport Cell, Counter, cell_count, count_key, figure_of, grow, topic_of


@cython.final
cdef class Counts:
    """How often each figure came up, by topic, such as one seat's meld.

    It has no lock, so the core may fill one without the GIL only before any other thread can see it.
    """

    cdef Counter counter

    def __cinit__(self):
        if not grow(&self.counter):
            raise MemoryError

    def __dealloc__(self):
        free(self.counter.cells)

    cdef Counts complete(self):
        if self.counter.out_of_memory:
            raise MemoryError
        return self

    def merge(self, Counts other not None):
        cdef size_t place
        cdef Cell cell
        for place in range(cell_count(&other.counter)):
            cell = other.counter.cells[place]
            if cell.times:
                count_key(&self.counter, cell.key, cell.times)
        self.complete()

    cdef list filled(self):
        cdef size_t place
        return [
            (self.counter.cells[place].key, self.counter.cells[place].times)
            for place in range(cell_count(&self.counter)) if self.counter.cells[place].times
        ]

    cdef dict by_topic(self):
        cdef dict topics = {}
        for key, times in self.filled():
            topics.setdefault(topic_of(key), {})[figure_of(key)] = times
        return topics

    def __reduce__(self):
        return Counts, (), self.filled()

    def __setstate__(self, list cells):
        for key, times in cells:
            if times:
                count_key(&self.counter, key, times)
        self.complete()
