"""Cross-compiles release wheels on Linux with Zig's Clang, and checks them. With no target named, it builds
all of them, and the sdist."""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import pefile
from macholib.MachO import MachO


class Target(NamedTuple):
    zig: str
    conda: str  # whose Python supplies the headers
    tag: str
    suffix: str  # of an extension module, after Python's version

    @property
    def paths(self) -> set[str]:
        if self.zig.startswith("aarch64"):
            return {"neon"}
        return {"portable", "avx2"} if "macos" in self.zig else {"portable", "avx2", "avx512"}


TARGETS = {
    "manylinux-x86_64": Target(
        "x86_64-linux-gnu.2.17", "linux-64", "manylinux_2_17_x86_64", "x86_64-linux-gnu.so"
    ),
    "manylinux-aarch64": Target(
        "aarch64-linux-gnu.2.17", "linux-aarch64", "manylinux_2_17_aarch64", "aarch64-linux-gnu.so"
    ),
    "musllinux-x86_64": Target(
        "x86_64-linux-musl", "linux-64", "musllinux_1_2_x86_64", "x86_64-linux-musl.so"
    ),
    "musllinux-aarch64": Target(
        "aarch64-linux-musl", "linux-aarch64", "musllinux_1_2_aarch64", "aarch64-linux-musl.so"
    ),
    "windows-x86_64": Target("x86_64-windows-gnu", "win-64", "win_amd64", "win_amd64.pyd"),
    "macos-x86_64": Target("x86_64-macos.11.0", "osx-64", "macosx_11_0_x86_64", "darwin.so"),
    "macos-arm64": Target("aarch64-macos.11.0", "osx-arm64", "macosx_11_0_arm64", "darwin.so"),
}


def run(*command: object, **variables: str) -> None:
    """Shows the output only if it fails."""
    words, environment = list(map(str, command)), os.environ | variables
    result = subprocess.run(
        words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if result.returncode:
        sys.exit(f"{result.stdout}\nfailed: {' '.join(words)}")


def only_wheel(folder: Path) -> Path:
    (wheel,) = folder.glob("*.whl")
    return wheel


def fetch_python(target: Target, version: str, folder: Path) -> None:
    number, abi = version.removesuffix("t"), version.replace(".", "")
    build = "cpython" if version in ("3.11", "3.12") else f"cp{abi}"
    options = "--quiet", "--yes", "--no-deps", "-c", "conda-forge", "--platform", target.conda
    run("micromamba", "create", *options, "-p", folder, f"python={number}.*=*_{build}")


def toolchain(target: Target, version: str, python: Path) -> dict[str, str]:
    """The variables that make setup.py build for the target."""
    abi, zig = version.replace(".", ""), f"{sys.executable} -m ziglang"
    (header,) = python.glob("include/**/Python.h")
    flags, linking, suffix = f"-I{header.parent}", "-s", f".cpython-{abi}-{target.suffix}"
    platform = target.tag
    if "windows" in target.zig:
        flags += " -DMS_WIN64" + " -DPy_GIL_DISABLED=1" * version.endswith("t")
        linking, suffix = f"-s {python}/libs/python{abi}.lib", f".cp{abi}-{target.suffix}"
    elif "macos" in target.zig:
        linking += " -undefined dynamic_lookup"
        platform = "{}-{}.{}-{}".format(*target.tag.split("_", 3))  # as Python spells it there
    return {
        "CC": f"{zig} cc -target {target.zig}",
        "CXX": f"{zig} c++ -target {target.zig}",
        "LDSHARED": f"{zig} cc -target {target.zig} -shared {linking}",
        "CFLAGS": flags,
        "CXXFLAGS": flags,
        "SETUPTOOLS_EXT_SUFFIX": suffix,
        "_PYTHON_HOST_PLATFORM": platform,
    }


def is_module(file: Path) -> bool:
    return file.suffix in (".so", ".pyd")


def finish_modules(target: Target, version: str, folder: Path) -> None:
    """Each path must be there, and need only what its system supplies. auditwheel checks that on Linux."""
    modules = {file.name.partition(".")[0]: file for file in folder.rglob("*") if is_module(file)}
    if set(modules) != {"_core", *target.paths}:
        sys.exit(f"the wheel has the modules {sorted(modules)}")
    for file in modules.values():
        foreign = []
        if "musl" in target.zig:
            cpu = target.zig.partition("-")[0]
            run("patchelf", "--replace-needed", "libc.so", f"libc.musl-{cpu}.so.1", file)
        elif "windows" in target.zig:
            supplied = "kernel32.dll", "ntdll.dll", "api-ms-win-crt-", f"python{version.replace('.', '')}.dll"
            needed = [
                entry.dll.decode().lower()
                for entry in pefile.PE(data=file.read_bytes()).DIRECTORY_ENTRY_IMPORT
            ]
            foreign = [name for name in needed if not name.startswith(supplied)]
        elif "macos" in target.zig:
            (header,) = MachO(file).headers
            foreign = [name for _, _, name in header.walkRelocatables() if not name.startswith("/usr/lib/")]
        if foreign:
            sys.exit(f"{file.name} needs {', '.join(foreign)}")


def build_wheel(target: Target, version: str, work: Path) -> Path:
    python, built, unpacked, packed = (work / name for name in ("python", "built", "unpacked", "packed"))
    fetch_python(target, version, python)
    shutil.rmtree("build", ignore_errors=True)
    run(
        "pyproject-build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        built,
        **toolchain(target, version, python),
    )
    abi = f"cp{version.replace('.', '')}"
    # auditwheel gives a Linux wheel its tag, once it has shown that the wheel deserves it.
    is_linux = "linux" in target.zig
    platform = f"linux_{target.zig.partition('-')[0]}" if is_linux else target.tag
    tags = "--python-tag", abi.removesuffix("t"), "--abi-tag", abi, "--platform-tag", platform
    run("wheel", "tags", "--remove", *tags, only_wheel(built))
    with zipfile.ZipFile(only_wheel(built)) as archive:
        archive.extractall(unpacked)
    finish_modules(target, version, unpacked)
    packed.mkdir()
    run("wheel", "pack", "--dest-dir", packed, unpacked)
    if not is_linux:
        return only_wheel(packed)
    run("auditwheel", "repair", "--wheel-dir", work / "repaired", only_wheel(packed))
    wheel = only_wheel(work / "repaired")
    if target.tag not in wheel.name:
        sys.exit(f"{wheel.name} falls short of {target.tag}")
    return wheel


def main() -> None:
    parser = argparse.ArgumentParser(prog=".ci/wheels", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument(
        "--python",
        metavar="VERSIONS",
        default=sysconfig.get_python_version(),
        help="such as 3.12,3.13,3.14t (default: %(default)s)",
    )
    parser.add_argument("--out", type=Path, required=True, help="a folder's full path (default: dist)")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"{min(unknown)!r} is not among the targets: {', '.join(TARGETS)}")
    arguments.out.mkdir(parents=True, exist_ok=True)
    if not arguments.targets:
        run("pyproject-build", "--sdist", "--no-isolation", "--outdir", arguments.out)
        run("twine", "check", "--strict", *arguments.out.glob("*.tar.gz"))
    for name in arguments.targets or TARGETS:
        for version in arguments.python.split(","):
            with tempfile.TemporaryDirectory() as work:
                wheel = build_wheel(TARGETS[name], version, Path(work))
                run("twine", "check", "--strict", wheel)
                run("check-wheel-contents", wheel)
                print(shutil.copy(wheel, arguments.out), flush=True)


if __name__ == "__main__":
    main()
