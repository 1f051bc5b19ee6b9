"""Compiles `learner.pyx`: sixteen lanes wide for this CPU, and one lane wide for the game with a stock."""

from __future__ import annotations

import importlib.util
import tempfile
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

import pinochle as pn

HERE = Path(__file__).resolve().parent
SOURCES = HERE.parent / "src"

_AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
_AVX512 = [*_AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]
# These let GCC inline a whole deal, as in setup.py. Clang ignores them.
_INLINING = [
    "--param=inline-unit-growth=900",
    "--param=large-unit-insns=1000000",
    "--param=large-stack-frame=1000000",
    "--param=large-function-insns=100000",
]
# The width decides the order in which floats are added, so it is the same on every path.
_SIXTEEN_LANES = {
    "avx512": ["-DPINOCHLE_AVX512", "-DPN_REGISTERS=1", *_AVX512],
    "avx2": ["-DPINOCHLE_AVX2", "-DPN_REGISTERS=2", *_AVX2],
    "neon": ["-DPINOCHLE_NEON", "-DPN_REGISTERS=4"],
    "portable": ["-DPINOCHLE_SSE2", "-DPN_REGISTERS=4"],
}


def build_learners() -> tuple[ModuleType, ModuleType]:
    """The learner of sixteen lanes, and that of one lane. Building them needs GCC or Clang."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (source,) = cythonize(
            [Extension("learner", [str(HERE / "learner.pyx")], language="c++")],
            build_dir=folder,
            include_path=[str(SOURCES)],
            compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
            quiet=True,
        )
        wide = _build("wide", source.sources, _SIXTEEN_LANES[pn.backend()], folder)
        return wide, _build("narrow", source.sources, [], folder)


def _build(name: str, sources: list[str], flags: list[str], folder: str) -> ModuleType:
    extension = Extension(
        name,
        sources,
        [str(SOURCES / "pinochle" / "_native" / "cards")],
        [("PyInit_learner", f"PyInit_{name}")],
        language="c++",
        extra_compile_args=["-O3", "-g0", "-w", "-ffp-contract=off", "-fno-math-errno", *_INLINING, *flags],
    )
    command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib, command.build_temp = folder, f"{folder}/{name}"
    command.ensure_finalized()
    command.run()
    spec = importlib.util.spec_from_file_location(name, command.get_ext_fullpath(name))
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
