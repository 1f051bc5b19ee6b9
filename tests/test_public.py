"""The public interface is documented and typed."""

import ast
import dataclasses
import inspect
import re
import runpy
import typing
from collections.abc import Mapping
from pathlib import Path

import pytest

import pinochle as pn
from pinochle import batch, env, odds, players

TESTS = Path(__file__).parent
MODULES = (pn, batch, env, odds, players)
PUBLIC = {f"{module.__name__}.{name}": getattr(module, name) for module in MODULES for name in module.__all__}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}
PROGRAMS = sorted(TESTS.glob("typing/*.py"))

# The others are results, or are compiled and have no signature to read.
CONSTRUCTED = (
    pn.Rules,
    pn.Deal,
    pn.ScoreSheet,
    pn.Match,
    env.VectorEnv,
    players.LearnedPlayer,
    players.RandomPlayer,
    players.RulePlayer,
    players.SearchPlayer,
)


def members(cls):
    """The public attributes that the library itself gives a class."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("pinochle")]
    names = {name for base in own for name in (*vars(base), *getattr(base, "__dataclass_fields__", ()))}
    standard = dir(Mapping) if issubclass(cls, Mapping) else ()  # which a class may override for speed
    return sorted(name for name in names if not name.startswith("_") and name not in standard)


def methods(cls):
    return {name: getattr(cls, name) for name in members(cls) if callable(getattr(cls, name, None))}


@pytest.mark.parametrize("module", MODULES)
def test_dir_shows_the_public_names_alone(module):
    assert {name for name in dir(module) if not name.startswith("_")} == set(module.__all__)


def test_programs_and_type_checkers_see_the_same_names():
    stub = ast.parse(Path(pn.__file__).with_suffix(".pyi").read_text("utf-8"))
    listed = [alias for node in stub.body if isinstance(node, ast.ImportFrom) for alias in node.names]
    assert sorted(alias.name for alias in listed) == sorted(alias.asname for alias in listed) == pn.__all__


def test_everything_has_a_docstring():
    things = dict(PUBLIC)
    for name, cls in CLASSES.items():
        properties = {
            each: value for each in members(cls) if isinstance(value := getattr(cls, each, None), property)
        }
        things |= {f"{name}.{each}": value for each, value in (methods(cls) | properties).items()}
    # A dataclass without one is given its own signature.
    missing = [name for name, thing in things.items() if re.match(r"$|\w+\(.*: ", thing.__doc__ or "")]
    assert missing == []


def test_the_source_of_every_python_class_and_function_can_be_found():
    for name, thing in PUBLIC.items():
        if getattr(thing, "__module__", "pinochle._core") not in ("pinochle._core", "pinochle"):
            assert name.rpartition(".")[2] in inspect.getsource(thing)


def test_tracebacks_name_errors_as_users_do():
    errors = [cls for cls in CLASSES.values() if issubclass(cls, Exception)]
    assert {cls.__module__ for cls in errors} == {"pinochle"}


def test_the_fields_of_results_have_types_at_run_time():
    for cls in filter(dataclasses.is_dataclass, CLASSES.values()):
        assert set(typing.get_type_hints(cls)) == {field.name for field in dataclasses.fields(cls)}


def test_the_typed_programs_use_every_name():
    text = "".join(program.read_text("utf-8") for program in PROGRAMS)
    written = [name.removeprefix("pinochle.") for name in PUBLIC if not inspect.ismodule(PUBLIC[name])]
    assert [
        name for name in written if not re.search(rf"\b{name if '.' in name else f'pn.{name}'}\b", text)
    ] == []


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_the_typed_programs_run(program):
    assert runpy.run_path(str(program), run_name="__main__")["pn"] is pn
