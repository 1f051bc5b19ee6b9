"""The loops of whole deals at one path's width. `_core` takes them from `KERNELS`."""

from cpython.pycapsule cimport PyCapsule_New

from pinochle._native.trials.kernels cimport Kernels
from pinochle._native.trials.loops cimport own_kernels

cdef Kernels kernels = own_kernels()

KERNELS = PyCapsule_New(&kernels, b"pinochle.kernels", NULL)
