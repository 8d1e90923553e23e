"""The shape that docs/architecture.md describes. Imports in functions and under TYPE_CHECKING count too."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from onoma import cli, formats
from onoma.core.model import Code
from onoma.lsp import server

# Each imports only from those before it.
LAYERS = (
    "core", "scripture", "formats", "table",
    "lexicon.lexicon", "lexicon.forms", "lexicon", "lexicon.writing",
    "link", "learn", "sources", "messages", "rules", "measures", "workspace",
    "analysis.stages", "analysis", "analysis.deciding", "analysis.results", "analysis.editing",
    "analysis.review",
    "report", "lsp.transport", "lsp.state", "lsp.features", "lsp.server", "cli", "__main__",
)  # fmt: skip
FRONT_ENDS = ("report", "lsp", "cli")
# They get what these make from `analysis`.
BEHIND_THE_DOOR = ("learn", "link", "sources", "rules.checker")
LIBRARIES = {
    "pygls": ("lsp",),
    "lsprotocol": ("lsp",),
    "click": ("cli",),
    "numpy": ("learn", "sources.counting", "measures"),
}


@pytest.fixture(scope="module")
def imports():
    """By module, those that it imports, also by name."""
    graph = grimp.build_graph("onoma", include_external_packages=True, cache_dir=None)
    own = (module for module in graph.modules if module.startswith("onoma."))
    found = {module: graph.find_modules_directly_imported_by(module) for module in own}
    found["onoma.formats.registry"] |= {format.code.__name__ for format in formats.FORMATS}
    found["onoma.rules"] |= {f"onoma.rules.{code.replace('-', '_')}" for code in Code}
    found["onoma.cli"] |= {f"onoma.cli.{command.partition(':')[0]}" for command in cli._COMMANDS.values()}
    found["onoma.lsp.server"] |= {
        server.feature(name).__module__ for name in (server.REQUESTS | server.COMMANDS).values()
    }
    return found


def pairs(imports):
    return sorted((module, imported) for module in imports for imported in imports[module])


def is_in(module, packages):
    return any(f"{module}.".startswith(f"onoma.{package}.") for package in packages)


def test_each_layer_imports_only_from_those_below(imports):
    innermost_last = sorted(LAYERS, key=len)
    level = {m: LAYERS.index(layer) for m in imports for layer in innermost_last if is_in(m, [layer])}
    assert imports.keys() - level.keys() == {"onoma.lsp"}
    assert [(a, b) for a, b in pairs(imports) if b in level and level[b] > level[a]] == []


def test_no_imports_go_in_a_circle(imports):
    # A circle raises CycleError, which lists it.
    assert set(TopologicalSorter(imports).static_order()) >= imports.keys()


def test_the_front_ends_use_one_door(imports):
    assert [(a, b) for a, b in pairs(imports) if is_in(a, FRONT_ENDS) and is_in(b, BEHIND_THE_DOOR)] == []


def test_each_large_library_stays_in_its_layers(imports):
    assert [(a, b) for a, b in pairs(imports) if b in LIBRARIES and not is_in(a, LIBRARIES[b])] == []


def test_a_warm_check_loads_neither_numpy_nor_the_linker(examples):
    def loaded():
        command = [sys.executable, "-X", "importtime", "-m", "onoma", "check", examples / "ruth"]
        log = subprocess.run(command, capture_output=True, text=True).stderr
        return {line.rpartition("|")[2].strip() for line in log.splitlines()}

    heavy = {"numpy", "onoma.link.linker", "onoma.rules.checker"}
    assert heavy <= loaded()
    assert not heavy & loaded()
