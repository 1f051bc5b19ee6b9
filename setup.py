"""Builds the core twice from one source: portable, and tuned for this kind of CPU."""

import copy
import os
import struct
import sysconfig

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = "src/pinochle/_core.pyx"
NATIVE = "src/pinochle/_native"

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "cdivision": True,
}


def tuned_path() -> str | None:
    """The vector instructions that the target CPU may have, if there is a kernel for them."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    x86 = "x86_64" in target or "amd64" in target
    arm = "aarch64" in target or "arm64" in target
    if x86 == arm or struct.calcsize("P") < 8:
        return None
    return "AVX2" if x86 else "NEON"


class BuildCores(build_ext):
    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        (core,) = cythonize(
            [Extension("pinochle._core", [CORE])],
            build_dir=os.path.join("build", "cython"),
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            force=True,
        )
        for extension in self.extensions:
            if extension.sources == [CORE]:
                extension.sources = core.sources
            extension.extra_compile_args = self.flags(("PINOCHLE_AVX2", None) in extension.define_macros)
        # Whatever an earlier build left may have had other headers or flags.
        self.force = True
        self.parallel = self.parallel or 2
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        # The two cores share a source file, so each needs its own folder for objects.
        own = copy.copy(self)
        own.build_temp = os.path.join(self.build_temp, extension.name)
        build_ext.build_extension(own, extension)

    def flags(self, avx2: bool) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/arch:AVX2"] if avx2 else []
        # A fused multiply-add would round differently on the two paths.
        flags = ["-ffp-contract=off"]
        if "-O" not in os.environ.get("CFLAGS", ""):
            flags += ["-O3", "-g0"]
        return flags + (["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"] if avx2 else [])


extensions = [Extension("pinochle._core", [CORE], include_dirs=[NATIVE])]
if path := tuned_path():
    macros = [(f"PINOCHLE_{path}", None)]
    extensions.append(Extension("pinochle._tuned._core", [CORE], include_dirs=[NATIVE], define_macros=macros))
extensions.append(Extension("pinochle._cpu", ["src/pinochle/_cpu.c"]))

setup(ext_modules=extensions, cmdclass={"build_ext": BuildCores})
