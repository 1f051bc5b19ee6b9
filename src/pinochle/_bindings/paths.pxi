# Which build of the loops this CPU runs.

from cpython.pycapsule cimport PyCapsule_GetPointer

from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.trials.kernels cimport Kernels
from pinochle._native.trials.loops cimport own_kernels

import os
from importlib import import_module


cdef extern from "cpu.h":
    const char* PN_COMPILER
    enum:
        PN_RUNS_AVX2, PN_RUNS_AVX512, PN_RUNS_NEON
    int pn_runnable_paths()


cdef extern from "stack.h":
    void pn_enlarge_stacks()


pn_enlarge_stacks()
COMPILER = PN_COMPILER.decode()


def runnable_paths():
    """The paths that this CPU can run, best first."""
    needs = {"avx512": PN_RUNS_AVX512, "avx2": PN_RUNS_AVX2, "neon": PN_RUNS_NEON, "portable": 0}
    return tuple([name for name, need in needs.items() if pn_runnable_paths() & need == need])


cdef tuple wanted_paths():
    wish, paths = os.environ.get("PINOCHLE_CPU", "").strip().lower(), runnable_paths()
    if wish in paths:
        return wish, "portable"
    if wish not in ("", "auto"):
        import warnings

        warnings.warn(f"ignoring PINOCHLE_CPU={wish!r}: this CPU can run {', '.join(paths)}", stacklevel=2)
    return paths


cdef tuple WANTED_PATHS = wanted_paths()
cdef Kernels ONE_LANE = own_kernels()


@cython.final
@cython.internal
cdef class Path:
    cdef str name
    cdef const Kernels* kernels


cdef list LOADED_PATH = []


cdef Path chosen_path():
    """The best build of the loops. It loads on first use, since scoring one hand does not need it."""
    if LOADED_PATH:
        return LOADED_PATH[0]
    cdef Path path = Path.__new__(Path)
    path.name, path.kernels = "portable", &ONE_LANE
    for name in WANTED_PATHS:
        try:
            capsule = import_module(f"pinochle._lanes.{name}").KERNELS
        except ModuleNotFoundError:  # It was not built for this kind of CPU.
            continue
        path.name, path.kernels = name, <const Kernels*>PyCapsule_GetPointer(capsule, b"pinochle.kernels")
        break
    LOADED_PATH.append(path)
    return path


cdef const Kernels* kernels_for(const RuleSet* ruleset) except NULL:
    """The loops for these rules. A game with a stock cannot use vector lanes, so it gets ONE_LANE."""
    cdef Path path = chosen_path()
    if ruleset.stock:
        return &ONE_LANE
    return path.kernels


def backend():
    """The compiled path in use: "avx512", "avx2", "neon" or "portable".

    It is the best that the CPU can run, unless the environment variable PINOCHLE_CPU names another.

    >>> pn.backend() in ("avx512", "avx2", "neon", "portable")
    True
    """
    return chosen_path().name
