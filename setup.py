"""Builds the core once, and the loops of whole deals once for each vector path of this kind of CPU."""

import copy
import os
import struct
import subprocess
import sysconfig
from itertools import takewhile

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = "src/pinochle/_core.pyx"
LOOPS = "src/pinochle/_lanes/loops.pyx"
HEADERS = ["src/pinochle/_native/cards"]

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "cdivision": True,
}

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]
# Each path's header, its flags for GCC and Clang, and those for MSVC. cpu.h must check all that they allow.
X86_PATHS = {
    "portable": ("SSE2", [], []),
    "avx2": ("AVX2", AVX2, ["/arch:AVX2"]),
    "avx512": ("AVX512", AVX512, ["/arch:AVX512"]),
}
ARM_PATHS = {"neon": ("NEON", [], [])}
# A deal is fast only when it is inlined whole, which is past the sizes at which GCC gives up.
GCC_INLINING = [
    "--param=inline-unit-growth=900",
    "--param=large-unit-insns=1000000",
    "--param=large-stack-frame=1000000",
    "--param=large-function-insns=100000",
    "--param=max-inline-insns-single=400",
]
# An option goes to every lane straight from memory, and not by way of an integer register.
GCC_BROADCASTS = ["-mtune-ctrl=^inter_unit_moves_to_vec"]


def vector_paths() -> dict[str, tuple[str, list[str], list[str]]]:
    """Without any, the core plays one deal at a time."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    x86 = "x86_64" in target or "amd64" in target
    arm = "aarch64" in target or "arm64" in target
    if x86 == arm or struct.calcsize("P") < 8:
        return {}
    return X86_PATHS if x86 else ARM_PATHS


PATHS = vector_paths()


def loops_for(name: str) -> Extension:
    macros = [(f"PINOCHLE_{PATHS[name][0]}", None), ("PyInit_loops", f"PyInit_{name}")]
    return Extension(f"pinochle._lanes.{name}", [LOOPS], HEADERS, macros, language="c++")


class Build(build_ext):
    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        sources = [
            Extension("pinochle._core", [CORE]),
            Extension("pinochle._lanes.loops", [LOOPS], language="c++"),
        ]
        core, loops = cythonize(
            sources,
            build_dir=os.path.join("build", "cython"),
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            force=True,
        )
        for extension in self.extensions:
            extension.sources = (core if extension.name == core.name else loops).sources
            extension.extra_compile_args = self.flags(extension.name.rpartition(".")[2])
        # Whatever an earlier build left may have had other headers or flags.
        self.force = True
        self.parallel = self.parallel or min(os.cpu_count() or 2, 4)
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        # The paths share a source file, so each needs its own folder for objects.
        own = copy.copy(self)
        own.build_temp = os.path.join(self.build_temp, extension.name)
        build_ext.build_extension(own, extension)

    def flags(self, name: str) -> list[str]:
        _, gnu, msvc = PATHS.get(name, ("", [], []))
        if self.compiler.compiler_type == "msvc":
            return msvc
        # A fused multiply-add would round differently from one path to another.
        flags = ["-ffp-contract=off"]
        if "-O" not in os.environ.get("CFLAGS", ""):
            flags += ["-O3", "-g0"]
            if name in PATHS and self.is_gcc():
                flags += GCC_INLINING + GCC_BROADCASTS * (name in X86_PATHS)
        return flags + gnu

    def is_gcc(self) -> bool:
        command = [*takewhile(lambda word: word[0] != "-", self.compiler.compiler_so), "--version"]
        return b"Free Software Foundation" in subprocess.run(command, capture_output=True).stdout


setup(
    ext_modules=[Extension("pinochle._core", [CORE], HEADERS), *map(loops_for, PATHS)],
    cmdclass={"build_ext": Build},
)
