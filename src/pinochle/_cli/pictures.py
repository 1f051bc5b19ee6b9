"""Saves what `--plot` draws."""

from __future__ import annotations

import io
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from .._support.errors import PinochleError
from .._support.extras import NEEDS_MATPLOTLIB, needing
from .._support.files import quote_path, write_atomically

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def picture_format(path: str) -> str:
    """The format that the file's suffix names. Call it before the run, which may be long."""
    # A file needs no backend, and matplotlib refuses to load if the one that a notebook named is absent.
    os.environ.pop("MPLBACKEND", None)
    with needing(*NEEDS_MATPLOTLIB):
        from matplotlib.backend_bases import FigureCanvasBase

    kind = os.path.splitext(path)[1][1:].lower()
    if kind == "pgf" or kind not in FigureCanvasBase.get_supported_filetypes():  # PGF needs TeX.
        cause = f"--plot expects a file that ends in .png, .svg or .pdf, got {quote_path(path)}"
        raise PinochleError(cause, field="plot")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise PinochleError(f"cannot write {quote_path(path)}: there is no such folder", field="plot")
    return kind


def save_picture(plot: Callable[[Axes], object], path: str, kind: str) -> None:
    """Let `plot` draw on new axes, and save them in the format that `picture_format` gave."""
    from matplotlib.figure import Figure

    figure, picture = Figure(figsize=(7, 4.5), layout="constrained"), io.BytesIO()
    plot(figure.add_subplot())
    figure.savefig(picture, format=kind, dpi=150)
    write_atomically(path, picture.getvalue())
