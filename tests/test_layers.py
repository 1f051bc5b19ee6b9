"""The shape of the source: imports run one way, and the parts of the core agree on what each name means."""

import ast
import graphlib
import re
from collections import defaultdict
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "pinochle"

# Each may import only from those before it.
LAYERS = [
    *("_support", "_cards", "_ruleset", "_native", "_lanes", "_bindings", "_core", "_melds", "_game"),
    *("_runs", "_players", "_match", "_analysis", "batch", "odds", "env", "players", "_reading"),
    *("__init__", "_web", "_cli", "__main__"),
]
NATIVE_LAYERS = ["cards", "rules", "policy", "trials", "inference", "solver", "studies", "environment"]
# These know nothing of the game: files, text, checks of arguments, and the machine's name.
GENERAL_SUPPORT = ("pinochle._support.", "pinochle._runs.platform.")

CYTHON_IMPORT = re.compile(r"^\s*from (\S+) (c?import) (\([^)]*\)|.*)", re.MULTILINE)
CYTHON_DEFINITION = re.compile(r"^(?:cdef|ctypedef|def) [^(=:\n]*?(\w+) *[(=:\[\n]", re.MULTILINE)

pytestmark = pytest.mark.skipif(not PACKAGE.is_dir(), reason="the source is not beside the tests")


def sources(folder, *suffixes):
    found = sorted(path for path in folder.rglob("*") if path.suffix in suffixes)
    assert found
    return found


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def absolute(module, path):
    return resolve_name(module, module_of(path).rpartition(".")[0])


def cython_imports(path):
    """(module, name, name here) for each name that the file imports or cimports."""
    for module, _, names in CYTHON_IMPORT.findall(re.sub("#.*", "", path.read_text("utf-8"))):
        for words in map(str.split, names.strip("()").split(",")):
            if words:
                yield absolute(module, path), words[0], words[-1]


def python_imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = absolute("." * node.level + (node.module or ""), path)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(path):
    """The package's own dotted names that the file imports, even inside a function."""
    if path.suffix in (".py", ".pyi"):
        names = python_imports(path)
    else:
        names = (f"{module}.{name}" for module, name, _ in cython_imports(path))
    return [name for name in names if name.partition(".")[0] == "pinochle"]


def layer_of(name):
    layer = [*name.split("."), ""][1]
    return LAYERS.index(layer if layer in LAYERS else "__init__")


def test_imports_run_one_way():
    paths = sources(PACKAGE, ".py", ".pyi", ".pyx", ".pxi", ".pxd")
    assert {module_of(path).split(".")[1] for path in paths} == set(LAYERS)
    upward = [
        f"{module_of(path)} imports {name}"
        for path in paths
        for name in imports_of(path)
        if layer_of(name) > layer_of(module_of(path))
    ]
    assert upward == []


@pytest.mark.parametrize("folder", ["_cli", "_web"])
def test_the_command_and_the_server_use_only_public_names(folder):
    """So whatever they do, a program can do too."""
    paths = sources(PACKAGE / folder, ".py")
    private_imports = [
        f"{module_of(path)} imports {name}"
        for path in paths
        for name in imports_of(path)
        if re.search(r"\._(?!_)", name)
        and not name.startswith(("pinochle._cli.", "pinochle._web.", *GENERAL_SUPPORT))
    ]
    private_attributes = [
        f"{module_of(path)} reads {ast.unparse(node)}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and re.match("_(?!_|replace$|asdict$)", node.attr)
        and ast.unparse(node.value) not in ("self", "cls", "super()", "argparse")
    ]
    assert private_imports + private_attributes == []


def test_no_modules_import_each_other():
    paths = [path for path in sources(PACKAGE, ".py") if path.stem != "__init__"]
    modules = set(map(module_of, paths))
    graph = {
        module_of(path): modules
        & {part for name in imports_of(path) for part in (name, name.rpartition(".")[0])}
        for path in paths
    }
    graphlib.TopologicalSorter(graph).prepare()


def test_cimports_run_one_way():
    def depth(name):
        return NATIVE_LAYERS.index(name.split(".")[2])

    graph = {
        module_of(path): {name.rpartition(".")[0] for name in imports_of(path)}
        for path in sources(PACKAGE / "_native", ".pxd")
    }
    graphlib.TopologicalSorter(graph).prepare()
    assert [(module, used) for module in graph for used in graph[module] if depth(used) > depth(module)] == []


def test_a_name_means_one_thing_in_all_the_included_files():
    """They share one namespace, in which the last cimport of a name wins without a warning."""
    origins = defaultdict(set)
    for path in sources(PACKAGE / "_bindings", ".pxi"):
        for module, name, name_here in cython_imports(path):
            origins[name_here].add(f"{module}.{name}")
        for name in CYTHON_DEFINITION.findall(path.read_text("utf-8")):
            if name not in ("enum", "nogil"):
                origins[name].add(path.name)
    assert len(origins["Cards"]) == len(origins["Hand"]) == 1
    assert {name: places for name, places in origins.items() if len(places) > 1} == {}
