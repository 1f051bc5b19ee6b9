"""`help()` teaches: each public function and class names its arguments, and has an example that runs."""

import doctest
import inspect
import re

import pytest
from test_public import CONSTRUCTED, MODULES, PUBLIC, members

import pinochle as pn

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def with_members(things):
    for name, thing in things.items():
        yield name, thing
        for member in members(thing) if inspect.isclass(thing) else ():
            value = getattr(thing, member, None)
            if inspect.isroutine(value) or inspect.isdatadescriptor(value):
                yield f"{name}.{member}", value


NAMED = {"pinochle": pn, **PUBLIC}
EVERYTHING = dict(with_members(NAMED))
# A member that two classes inherit is tried once.
EXAMPLES = {thing.__doc__: name for name, thing in EVERYTHING.items() if ">>>" in (thing.__doc__ or "")}


def unexplained(thing):
    """The arguments that the docstring does not name, in its prose or under `Args:`."""
    prose = thing.__doc__.partition(">>>")[0]
    named = " ".join(re.findall(r"`[^`]*`|^ +[*\w, ]+:", prose, re.M))
    return sorted(set(inspect.signature(thing).parameters) - set(re.findall(r"\w+", named)))


def test_every_module_function_and_class_has_an_example():
    assert set(MODULES) <= {thing for thing in NAMED.values() if inspect.ismodule(thing)}
    assert [name for name, thing in NAMED.items() if ">>>" not in thing.__doc__] == []


def test_every_argument_is_explained():
    calls = {
        name: thing for name, thing in PUBLIC.items() if inspect.isroutine(thing) or thing in CONSTRUCTED
    }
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
    report = []
    doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(test, out=report.append)
    if report:
        pytest.fail("".join(report), pytrace=False)
