"""Builds the core once, and the loops of whole deals once for each vector path of this kind of CPU.

PINOCHLE_PATHS, such as "portable,avx2" or "none", limits the paths for a quicker build.
PINOCHLE_DEBUG=1 leaves optimisation to CFLAGS. Any other build is tuned, whatever CFLAGS holds.
PINOCHLE_REPOSITORY and PINOCHLE_REVISION, a GitHub address and a commit, give PyPI's page its links.
"""

import copy
import os
import re
import struct
import subprocess
import sysconfig
from itertools import takewhile
from typing import NamedTuple

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = "src/pinochle/_core.pyx"
LOOPS = "src/pinochle/_lanes/loops.pyx"
HEADERS = ["src/pinochle/_native/cards"]

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "cdivision": True,
    "freethreading_compatible": True,
}


class VectorPath(NamedTuple):
    """A path's CPU and compiler flags. cpu.h must check for every instruction that the flags allow."""

    cpu: str
    gnu_flags: list[str]
    msvc_flags: list[str]


AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]
PATHS = {
    "avx512": VectorPath("x86_64", ["-DPINOCHLE_AVX512", *AVX512], ["/DPINOCHLE_AVX512", "/arch:AVX512"]),
    "avx2": VectorPath("x86_64", ["-DPINOCHLE_AVX2", *AVX2], ["/DPINOCHLE_AVX2", "/arch:AVX2"]),
    "portable": VectorPath("x86_64", ["-DPINOCHLE_SSE2"], ["/DPINOCHLE_SSE2"]),
    "neon": VectorPath("arm64", ["-DPINOCHLE_NEON"], ["/DPINOCHLE_NEON"]),
}
# With these flags the loops need nothing of the C++ library, so they can be linked as C.
PLAIN_CPLUSPLUS = ["-std=c++14", "-fno-exceptions", "-fno-rtti"]
# A deal is fast only when it is inlined whole, which is past the sizes at which GCC gives up.
GCC_INLINING = [
    "--param=inline-unit-growth=900",
    "--param=large-unit-insns=1000000",
    "--param=large-stack-frame=1000000",
    "--param=large-function-insns=100000",
    "--param=max-inline-insns-single=400",
]


def target_cpus() -> set[str]:
    """The CPUs that this build is for, among those with a vector path. A universal macOS build has two."""
    if struct.calcsize("P") < 8:
        return set()
    target = sysconfig.get_platform()
    if target.startswith("macosx"):
        target = os.environ.get("ARCHFLAGS") or target
    names = {"x86_64": ("x86_64", "amd64", "universal2"), "arm64": ("aarch64", "arm64", "universal2")}
    return {cpu for cpu in names if any(name in target for name in names[cpu])}


def paths_to_build() -> list[str]:
    """The names of the vector paths to build. If there are none, the core plays one deal at a time."""
    wanted = os.environ.get("PINOCHLE_PATHS", "").replace(",", " ").split() or PATHS
    if unknown := set(wanted) - {*PATHS, "none"}:
        raise SystemExit(f"PINOCHLE_PATHS names {min(unknown)!r}, which is not {', '.join(PATHS)} or none")
    if sysconfig.get_platform().startswith("macosx"):
        # macOS enables AVX-512's registers only once they are used, so cpu.h never finds them enabled.
        wanted = set(wanted) - {"avx512"}
    return [name for name, path in PATHS.items() if name in wanted and path.cpu in target_cpus()]


def loops_for(name: str) -> Extension:
    return Extension(
        f"pinochle._lanes.{name}", [LOOPS], HEADERS, [("PyInit_loops", f"PyInit_{name}")], language="c"
    )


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
        if self.compiler.compiler_type == "unix" and "CXX" not in os.environ:
            # So that CC and CFLAGS govern the whole build. The compiler knows C++ by the file's name.
            self.compiler.compiler_so_cxx = self.compiler.compiler_so
        for extension in self.extensions:
            extension.sources = (core if extension.name == core.name else loops).sources
            extension.extra_compile_args = self.flags(PATHS.get(extension.name.rpartition(".")[2]))
        # Whatever an earlier build left may have had other headers or flags.
        self.force = True
        self.parallel = self.parallel or min(os.cpu_count() or 2, 4)
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        # The paths share a source file, so each needs its own folder for objects.
        own = copy.copy(self)
        own.build_temp = os.path.join(self.build_temp, extension.name)
        build_ext.build_extension(own, extension)

    def flags(self, path: VectorPath | None) -> list[str]:
        """The compiler's flags for a path's loops, or for the core if `path` is None."""
        if self.compiler.compiler_type == "msvc":
            return path.msvc_flags if path else []
        # A fused multiply-add would round differently from one path to another.
        flags = ["-ffp-contract=off"]
        if os.environ.get("PINOCHLE_DEBUG", "") in ("", "0") and not self.debug:
            # These follow CFLAGS, so they win. CFLAGS replaces Python's own flags, so some of those are here.
            flags = ["-O3", "-DNDEBUG", "-fwrapv", "-fno-fast-math", *flags]
            if not re.search(r"(^|\s)-g", os.environ.get("CFLAGS", "")):
                flags.append("-g0")
            if path and self.is_gcc():
                flags += GCC_INLINING
        if path is None:
            return flags
        # In a universal build, the other CPU's half of this module is one lane wide.
        only_there = [f"-Xarch_{path.cpu}"] if len(target_cpus()) > 1 else []
        return flags + PLAIN_CPLUSPLUS + [word for flag in path.gnu_flags for word in (*only_there, flag)]

    def is_gcc(self) -> bool:
        command = [*takewhile(lambda word: word[0] != "-", self.compiler.compiler_so_cxx), "--version"]
        return b"Free Software Foundation" in subprocess.run(command, capture_output=True).stdout


def page_for_pypi() -> dict[str, object]:
    """The README and the project's addresses. On PyPI a relative link leads nowhere."""
    with open("README.md", encoding="utf-8") as file:
        readme, urls = file.read(), {}
    if repository := os.environ.get("PINOCHLE_REPOSITORY"):
        revision = os.environ.get("PINOCHLE_REVISION", "HEAD")
        pages, pictures = (f"{repository}/{form}/{revision}/" for form in ("blob", "raw"))
        relative = r"\]\((?!\w+:|#)"
        readme = re.sub(rf"(!\[[^]]*){relative}", rf"\1]({pictures}", readme)
        readme = re.sub(relative, f"]({pages}", readme)
        urls = {
            "Source": repository,
            "Documentation": f"{pages}docs/index.md",
            "Changelog": f"{pages}CHANGELOG.md",
            "Issues": f"{repository}/issues",
        }
    return {
        "long_description": readme,
        "long_description_content_type": "text/markdown",
        "project_urls": urls,
    }


setup(
    **page_for_pypi(),
    ext_modules=[Extension("pinochle._core", [CORE], HEADERS), *map(loops_for, paths_to_build())],
    cmdclass={"build_ext": Build},
)
