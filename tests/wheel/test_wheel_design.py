"""The three stages of Wheel of Fortune, and the plain Python of both scripts."""

import ast
import doctest
import io
import random
import re
from itertools import combinations

import pytest
from pty_session import ROOT

DESIGN, BASIC = ROOT / "docs" / "wheel_design.py", ROOT / "docs" / "wheel_basic.py"
GAME = ROOT / "lab07_wheel.py"
ONE_LINERS = (ast.ListComp, ast.DictComp, ast.GeneratorExp, ast.IfExp)
ADVANCED = (
    *(ast.ClassDef, ast.Lambda, ast.NamedExpr, ast.With, ast.Try, ast.Yield),
    *(ast.Set, ast.SetComp, ast.BitAnd, ast.Global),
)


def functions(path):
    """Return the source of each function in a file, by name."""
    source = path.read_text(encoding="utf-8")
    found = re.finditer(r"^def (\w+).*?\n\n\n", source, re.DOTALL | re.MULTILINE)
    return {match[1]: match[0] for match in found}


STUBS = [name for name in functions(DESIGN) if name not in ("main", "ask", "plain")]
RULES = ["hide_letters", "can_pick", "can_pay", "play_letter", "is_solved"]


def test_the_design_and_the_basic_game_have_the_same_main():
    assert functions(DESIGN)["main"] == functions(BASIC)["main"]


def test_each_stub_has_the_parameters_and_the_docstring_of_the_real_function():
    basic = functions(BASIC)
    for name, stub in functions(DESIGN).items():
        assert stub.split('"""')[:2] == basic[name].split('"""')[:2]


def design_with(*names):
    """Return the design's variables, after a student has filled in these stubs."""
    variables, basic = {"__name__": "wheel_design"}, functions(BASIC)
    exec(DESIGN.read_text(encoding="utf-8"), variables)
    exec("".join(basic[name] for name in names), variables)
    return variables


def failing_examples(variables):
    """Return the names of the functions whose docstring has an example that fails."""
    parser, failing = doctest.DocTestParser(), set()
    for name in STUBS:
        test = parser.get_doctest(variables[name].__doc__, variables, name, None, 0)
        if doctest.DocTestRunner(verbose=False).run(test, out=len).failed:
            failing.add(name)
    return failing


def test_the_design_plays_a_game_with_no_input_and_pays_for_real_letters(capsys):
    design_with()["main"]()
    output = capsys.readouterr().out
    assert output.endswith("print_result with WE LOVE CS and won and winnings 150\n")
    assert re.findall("play_letter (.)", output) == ["L", "O"]


@pytest.mark.parametrize("name", RULES)
def test_a_rules_examples_pass_once_it_is_filled_in(name):
    assert failing_examples(design_with(name)) == set(RULES) - {name}


def test_the_design_runs_whichever_one_or_two_stubs_are_filled_in(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    random.seed(1)
    for names in [*combinations(STUBS, 1), *combinations(STUBS, 2)]:
        monkeypatch.setattr("sys.stdin", io.StringIO("x\n1\nt\n2\ne\n3\nx\n4\n" * 9))
        design_with(*names)["main"]()
        assert re.search("print_result|You win", capsys.readouterr().out), names


def test_main_fits_a_page_and_shows_the_puzzle_and_the_choices():
    source = functions(GAME)["main"].strip()
    names = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)]
    variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    assert len(source.splitlines()) < 40 and len(variables) <= 13
    assert {"puzzle", "SPIN", "BUY", "SOLVE", "QUIT"} <= {name.id for name in names}


def test_the_full_game_keeps_the_basic_games_names_and_three_whole_functions():
    basic, full = functions(BASIC), functions(GAME)
    assert set(basic) - set(full) == {"read_phrases"}
    code = {name: full[name].split('"""')[::2] for name in full}  # No docstrings.
    same = {name for name in basic if basic[name].split('"""')[::2] == code.get(name)}
    assert same == {"ask_number", "can_pay", "is_solved"}


def test_the_basic_game_is_first_course_python_with_loops_and_one_try():
    nodes = ast.walk(ast.parse(BASIC.read_text(encoding="utf-8")))
    [only] = [node for node in nodes if isinstance(node, ADVANCED + ONE_LINERS)]
    assert ast.unparse(only).startswith("try:\n    main()\nexcept")


@pytest.mark.parametrize("path", [GAME, ROOT / "pole_code.py"], ids=lambda p: p.name)
def test_the_game_above_the_appendix_is_first_course_python(path):
    game, _ = path.read_text(encoding="utf-8").split("\n# ==== Appendix")
    assert not [n for n in ast.walk(ast.parse(game)) if isinstance(n, ADVANCED)]
    assert not re.search(r"^@|\b(re|os|sys|signal|curses)\.\w", game, re.MULTILINE)
