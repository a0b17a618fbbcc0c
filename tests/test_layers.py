"""The folders are the layers, and imports point down."""

import ast
from graphlib import TopologicalSorter

import pytest
from pty_session import ROOT

PACKAGE = ROOT / "gizmoball"
LAYERS = [
    {"__main__", "__init__"},
    {"cli"},
    {"kit"},
    {"play", "editor"},
    {"terminal"},
    {"render"},
    {"boardfile"},
    {"game"},
    {"board"},
    {"physics"},
    {"errors"},
    {"__version__"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "spell imports out, so that they show the layer"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted(p.relative_to(PACKAGE) for p in PACKAGE.rglob("*.py")), ids=str
)
def test_imports_point_down_and_only_the_terminal_knows_curses(path):
    own = path.parts[0].removesuffix(".py")
    assert own in DEPTH
    for top, *rest in imports(PACKAGE / path):
        assert top != "curses" or own == "terminal"
        if top == "gizmoball" and rest and rest[0] != own:
            assert DEPTH[rest[0]] > DEPTH[own]


def test_no_files_import_each_other_even_inside_a_folder_or_only_for_types():
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    needs = {
        name: {
            module
            for words in imports(path)
            for module in (".".join(words), ".".join(words[:-1]))
            if module in files
        }
        for name, path in files.items()
    }
    assert "gizmoball.physics.world" in needs["gizmoball.game.worlds"]
    assert set(TopologicalSorter(needs).static_order()) == set(files)
