# Least squares. It uses only operations that IEEE 754 rounds one way, so every machine finds the same line.

from libc.math cimport sqrt
from libc.stdint cimport int32_t

from ..policy.player cimport FIT_FEATURES, Fit
from ..policy.rule.appraisal cimport Shape


ctypedef struct Sums:
    double products[FIT_FEATURES][FIT_FEATURES + 1]  # of each feature with each, and then with the outcome
    double squares, count


cdef inline void observe(Sums* sums, const Shape* shape, double outcome) noexcept nogil:
    cdef int row, column
    for row in range(FIT_FEATURES):
        for column in range(FIT_FEATURES):
            sums.products[row][column] += <int>(shape.value[row] * shape.value[column])
        sums.products[row][FIT_FEATURES] += <int>shape.value[row] * outcome
    sums.squares += outcome * outcome
    sums.count += 1


cdef inline int32_t in_fine_points(double points, int fine) noexcept nogil:
    return <int32_t>min(max(points * (1 << fine), -1e9), 1e9)


cdef inline void fit_line(Fit* fit, Sums sums, int count, int fine) noexcept nogil:
    """Fit the weights of the first `count` features, by Gauss-Jordan elimination."""
    cdef double outcomes[FIT_FEATURES]
    cdef double factor, weight, error = sums.squares
    cdef int pivot, row, column
    for row in range(count):
        outcomes[row] = sums.products[row][FIT_FEATURES]
        sums.products[row][row] += 1  # A ridge, so that no pivot is 0 even if a feature never varies.
    for pivot in range(count):
        for row in range(count):
            if row != pivot:
                factor = sums.products[row][pivot] / sums.products[pivot][pivot]
                for column in range(FIT_FEATURES + 1):
                    sums.products[row][column] -= factor * sums.products[pivot][column]
    for row in range(count):
        weight = sums.products[row][FIT_FEATURES] / sums.products[row][row]
        fit.weight[row] = in_fine_points(weight, fine)
        error -= weight * outcomes[row]
    fit.spread = in_fine_points(sqrt(max(error, 0.0) / max(sums.count, 1.0)), fine)
