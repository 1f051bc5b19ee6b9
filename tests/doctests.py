"""Runs the examples of a docstring or a page, which may need a library that this system lacks."""

import doctest

import pytest

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# They are listed so that a misspelt import, or a broken pinochle, is a failure and not a skip.
OPTIONAL = ("fastapi", "matplotlib", "pandas", "pettingzoo", "polars")


class Runner(doctest.DocTestRunner):
    def report_unexpected_exception(self, out, test, example, exc_info):
        error = exc_info[1].__cause__ or exc_info[1]  # A missing extra is an error of ours, with a cause.
        if isinstance(error, ModuleNotFoundError) and error.name in OPTIONAL and not self.report:
            pytest.skip(f"{error.name} is not installed")
        super().report_unexpected_exception(out, test, example, exc_info)


def faults_of(test):
    """A report on each example that fails. It skips at a missing library, unless one has failed already."""
    runner = Runner(optionflags=FLAGS, verbose=False)
    runner.report = []
    runner.run(test, out=runner.report.append, clear_globs=False)
    return runner.report
