"""The three stages of Wheel of Fortune, and the plain Python of both scripts."""

import ast
import re
import subprocess
import sys

import pytest
from pty_session import ROOT

DESIGN, BASIC = ROOT / "docs" / "wheel_design.py", ROOT / "docs" / "wheel_basic.py"
GAME = ROOT / "lab07_wheel.py"
COMPREHENSIONS = (ast.ListComp, ast.DictComp, ast.GeneratorExp)
ADVANCED = (
    *(ast.ClassDef, ast.Lambda, ast.NamedExpr, ast.With, ast.Try, ast.Yield),
    *(ast.Set, ast.SetComp, ast.BitAnd, ast.Global),
)


def functions(path):
    """Return the source of each function in a file, by name."""
    source = path.read_text(encoding="utf-8")
    found = re.finditer(r"^def (\w+).*?\n\n\n", source, re.DOTALL | re.MULTILINE)
    return {match[1]: match[0] for match in found}


def test_the_design_and_the_basic_game_have_the_same_main():
    assert functions(DESIGN)["main"] == functions(BASIC)["main"]


def test_each_stub_has_the_parameters_and_the_job_of_the_real_function():
    basic = functions(BASIC)
    for name, stub in functions(DESIGN).items():
        assert stub.splitlines()[:2] == basic[name].splitlines()[:2]


def test_the_design_plays_a_game_with_no_input():
    output = subprocess.check_output(
        [sys.executable, DESIGN], stdin=subprocess.DEVNULL, timeout=20
    )
    assert output.endswith(b"print_result with WE LOVE CS and won and winnings 150\n")


def test_the_full_game_keeps_the_basic_games_names_and_four_whole_functions():
    basic, full = functions(BASIC), functions(GAME)
    assert set(basic) - set(full) == {"read_phrases"}
    same = {name for name in basic if basic[name] == full.get(name)}
    assert same == {"ask_number", "ask_letter", "can_pay", "is_solved"}


def test_the_basic_game_is_first_course_python_with_loops_and_one_try():
    nodes = ast.walk(ast.parse(BASIC.read_text(encoding="utf-8")))
    [only] = [node for node in nodes if isinstance(node, ADVANCED + COMPREHENSIONS)]
    assert ast.unparse(only).startswith("try:\n    main()\nexcept")


@pytest.mark.parametrize("path", [GAME, ROOT / "pole_code.py"], ids=lambda p: p.name)
def test_the_game_above_the_appendix_is_first_course_python(path):
    game, _ = path.read_text(encoding="utf-8").split("\n# ==== Appendix")
    assert not [n for n in ast.walk(ast.parse(game)) if isinstance(n, ADVANCED)]
    assert not re.search(r"^@|\b(re|os|sys|signal|curses)\.\w", game, re.MULTILINE)
