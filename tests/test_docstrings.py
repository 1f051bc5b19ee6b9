"""`help()` teaches: public functions, classes and methods name their arguments and have working examples."""

import doctest
import inspect
import re
import sys

import pytest
from doctests import faults_of
from test_public import CLASSES, CONSTRUCTED, MODULES, PUBLIC, members, methods

import pinochle as pn
from pinochle._analysis.solving import CardValues


def with_members(things):
    for name, thing in things.items():
        yield name, thing
        for member in members(thing) if inspect.isclass(thing) else ():
            value = getattr(thing, member, None)
            if inspect.isroutine(value) or inspect.isdatadescriptor(value):
                yield f"{name}.{member}", value


NAMED = {"pinochle": pn, **PUBLIC}
# `solve` returns a class that has no public name.
METHODS = {
    f"{name}.{member}": method
    for name, cls in {**CLASSES, "CardValues": CardValues}.items()
    for member, method in methods(cls).items()
}
EVERYTHING = dict(with_members(NAMED)) | METHODS
# A member that two classes inherit is tried once.
EXAMPLES = {thing.__doc__: name for name, thing in EVERYTHING.items() if ">>>" in (thing.__doc__ or "")}


def unexplained(thing):
    """The arguments that the docstring does not name, in its prose or under `Args:`."""
    prose = thing.__doc__.partition(">>>")[0]
    named = " ".join(re.findall(r"`[^`]*`|^ +[*\w, ]+:", prose, re.M))
    return sorted(set(inspect.signature(thing).parameters) - {"self", *re.findall(r"\w+", named)})


def test_every_module_function_class_and_method_has_an_example():
    assert set(MODULES) <= {thing for thing in NAMED.values() if inspect.ismodule(thing)}
    assert [name for name, thing in (NAMED | METHODS).items() if ">>>" not in thing.__doc__] == []


def test_every_argument_is_explained():
    calls = {
        name: thing for name, thing in PUBLIC.items() if inspect.isroutine(thing) or thing in CONSTRUCTED
    } | METHODS
    assert {name: missing for name, call in calls.items() if (missing := unexplained(call))} == {}


def test_an_argument_that_only_the_example_names_is_caught():
    def bid(amount, seat, rules):
        """Bids the `amount`, under any rules.

        Args:
            seat: Who bids.

        >>> bid(50, 0, rules="cutthroat")
        """

    assert unexplained(bid) == ["rules"]


@pytest.mark.parametrize("text", EXAMPLES, ids=EXAMPLES.values())
def test_examples_print_what_they_show(text, tmp_path, monkeypatch):
    """An example may use `pn` without importing it, and nothing else."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    test = doctest.DocTestParser().get_doctest(text, {"pn": pn}, EXAMPLES[text], None, 0)
    if faults := faults_of(test):
        pytest.fail("".join(faults), pytrace=False)


@pytest.mark.parametrize(
    ("lacking", "text", "outcome"),
    [
        ("polars", ">>> import polars", "skips"),
        ("pettingzoo", pn.env.pettingzoo.__doc__, "skips"),
        ("matplotlib", pn.Strength.plot.__doc__, "skips"),
        ("polars", ">>> 1 + 1\n3\n>>> import polars", "fails"),
        ("polars", ">>> import polras", "fails"),
        ("pinochle", ">>> import pinochle", "fails"),
    ],
    ids=["import", "pettingzoo", "plot", "wrong before", "misspelt", "pinochle"],
)
def test_only_a_missing_optional_library_skips_an_example(lacking, text, outcome, monkeypatch):
    class Lacking:
        def find_spec(self, name, path, target=None):
            if name == lacking:
                raise ModuleNotFoundError(name=name)

    for name in [name for name in sys.modules if name.partition(".")[0] == lacking]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr(sys, "meta_path", [Lacking(), *sys.meta_path])
    test = doctest.DocTestParser().get_doctest(text, {"pn": pn}, "an example", None, 0)
    try:
        found = "fails" if faults_of(test) else "passes"
    except pytest.skip.Exception:
        found = "skips"
    assert found == outcome
