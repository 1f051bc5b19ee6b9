"""Measure this machine's throughput, in about three seconds.

Each figure is the fastest of nine repeats. To time another compiled path,
such as "portable", name it in the environment variable PINOCHLE_CPU.

examples:
  pinochle bench
  pinochle bench --scaling --save monday.json
  pinochle bench --compare monday.json
"""

from __future__ import annotations

import argparse
import json
import math
import platform
from typing import Any

from ... import PinochleError, __version__, backend
from ..._runs.platform import compiler, cpu_name, format_seconds
from ..._support.checks import resolve_threads
from ..._support.files import quote_path, read_text, write_atomically
from ..options import file_name, rules_from
from ..streams import print_json
from ..terminal import console, table, user_text
from .works import measure, works_under

# Runs on one idle machine differ by this much, even where the repeats within each agree.
LEAST_NOISE = 0.05

_MOST_BYTES = 1_000_000
_SETTING = "pinochle {version}, {rules} rules\n{cpu}, {backend} path, {compiler}, Python {python}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scaling", action="store_true", help="also simulate on 1, 2, 4... threads")
    parser.add_argument("--threads", metavar="N", type=int, help="--scaling up to N (default: every core)")
    parser.add_argument("--save", metavar="FILE", type=file_name, help="keep this run, as JSON")
    parser.add_argument(
        "--compare", metavar="FILE", type=file_name, help="give speeds as ratios to a saved run's"
    )


def run(args: argparse.Namespace) -> int:
    rules, saved = rules_from(args), None if args.compare is None else _read_run(args.compare)
    most = resolve_threads(args.threads) if args.scaling or args.threads is not None else 0
    threads = sorted({min(2**power, most) for power in range(most.bit_length() + 1)} - {0})
    results = measure(works_under(rules, args.seed or 0, threads))
    scaling = results[len(results) - len(threads) :]
    for row in scaling:
        row["speedup"] = scaling[0]["seconds"] / row["seconds"]
    report = {
        "version": __version__,
        "cpu": cpu_name(),
        "backend": backend(),
        "compiler": compiler(),
        "python": platform.python_version(),
        "rules": rules.name,
        "threads": 1,
        "results": results,
    }
    kept = json.dumps(report, indent=2) + "\n"
    if saved is not None:
        _add_ratios(results, saved["results"])
    if args.json:
        print_json(report)
    else:
        _show(report, saved)
    if args.save is not None:
        write_atomically(args.save, kept)
    return 0


def _read_run(path: str) -> dict[str, Any]:
    text = read_text(path, "saved run", _MOST_BYTES, PinochleError)
    try:
        run: dict[str, Any] = json.loads(text)
        _SETTING.format_map(run)
        rows = run["results"]
        if all(
            isinstance(row["name"], str) and 0 < row["seconds"] < math.inf > row["spread"] >= 0
            for row in rows
        ):
            return run
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise PinochleError(f"{quote_path(path)} is not a run that `pinochle bench --save` wrote")


def _add_ratios(results: list[dict[str, Any]], saved: list[dict[str, Any]]) -> None:
    earlier = {row["name"]: row for row in saved}
    for row in results:
        if before := earlier.get(row["name"]):
            ratio, noise = before["seconds"] / row["seconds"], row["spread"] + before["spread"]
            row |= {"ratio": ratio, "within_noise": max(ratio, 1 / ratio) - 1 <= max(noise, LEAST_NOISE)}


def _show(report: dict[str, Any], saved: dict[str, Any] | None) -> None:
    numbers = ["Time", "Per second", "Spread", *["Ratio"] * (saved is not None)]
    rows = table("Work", "Players", "Each", *numbers, numbers=numbers)
    rows.collapse_padding = True
    for row in report["results"]:
        rate = float(f"{row['per_second']:.3g}")
        figures = [format_seconds(row["seconds"]), f"{rate:,.0f}", f"{row['spread']:.0%}"]
        if "ratio" in row:
            figures.append(f"{'~' * row['within_noise']}{row['ratio']:.2f}")
        rows.add_row(row["name"], row["players"], row["unit"], *figures)
    out = console()
    out.print(_SETTING.format_map(report), end="\n\n")
    out.print(rows)
    out.print("\nOn one thread, unless said. Three repeats in four were within the spread of the fastest.")
    if speedups := [
        f"{row['speedup']:.2f} on {row['threads']}" for row in report["results"] if "speedup" in row
    ]:
        out.print(f"Speed over threads: {', '.join(speedups)}.")
    if saved is not None:
        out.print("A ratio over 1 is faster, and ~ marks one within the noise. The saved run was of:")
        for line in _SETTING.format_map(saved).split("\n", 1):
            out.print(user_text(line))
