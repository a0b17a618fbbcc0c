"""The week-one handout, and the plain Python that both scripts promise a student."""

import ast
import re
import subprocess
import sys

import pytest
from pty_session import ROOT

HANDOUT, GAME = ROOT / "docs" / "wheel_design.py", ROOT / "lab07_wheel.py"
ADVANCED = (
    *(ast.ClassDef, ast.Lambda, ast.NamedExpr, ast.With, ast.Try, ast.Yield),
    *(ast.Set, ast.SetComp, ast.BitAnd, ast.Global),
)


def functions(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def test_the_handout_and_the_game_have_the_same_main():
    main = re.compile(r"^def main.*?\n\n\n", re.DOTALL | re.MULTILINE)
    [handout], [game] = (main.findall(f.read_text("utf-8")) for f in (HANDOUT, GAME))
    assert handout == game


def test_each_stub_has_the_job_and_the_parameters_of_the_real_function():
    game = functions(GAME)
    for name, stub in functions(HANDOUT).items():
        real = game[name]
        required = real.args.args[: len(real.args.args) - len(real.args.defaults)]
        assert list(map(ast.unparse, stub.args.args)) == list(
            map(ast.unparse, required)
        )
        assert ast.get_docstring(stub) == ast.get_docstring(real)


def test_the_handout_plays_a_game_with_no_input():
    output = subprocess.check_output(
        [sys.executable, HANDOUT], stdin=subprocess.DEVNULL, timeout=20
    )
    assert output.endswith(b"print_goodbye with totals [150, 0, 0]\n")


@pytest.mark.parametrize("path", [GAME, ROOT / "pole_code.py"], ids=lambda p: p.name)
def test_the_game_above_the_appendix_is_first_course_python(path):
    game, _ = path.read_text(encoding="utf-8").split("\n# ==== Appendix")
    assert not [n for n in ast.walk(ast.parse(game)) if isinstance(n, ADVANCED)]
    assert not re.search(r"^@|\b(re|os|sys|signal|curses)\.\w", game, re.MULTILINE)
