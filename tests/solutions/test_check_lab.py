"""docs/check_lab.py passes right labs of any style, and explains each broken rule."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from pty_session import CTRL_C, ROOT, Session

CHECK = ROOT / "docs" / "check_lab.py"
DESIGN, BASIC = ROOT / "docs" / "wheel_design.py", ROOT / "docs" / "wheel_basic.py"
RIGHT_LABS = sorted(Path(__file__).with_name("labs").glob("*.txt"))
GAMES, FILE = "whole games", "the file"
STUBS = re.findall(r"(?m)^def (\w+)", DESIGN.read_text(encoding="utf-8"))[1:-2]
slow = pytest.mark.slow


def check(*args, **streams):
    """Return the check's exit status and report. With -S it has no packages."""
    done = subprocess.run(
        [sys.executable, "-S", CHECK, *args],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **streams},
        encoding="utf-8",
        timeout=100,
    )
    text = done.stdout or done.stderr or ""
    assert "Traceback" not in text and text.replace("\n", "").isprintable()
    return done.returncode, text


def edited(old, new, path=BASIC):
    source = path.read_text(encoding="utf-8")
    assert source.count(old) == 1, old
    return source.replace(old, new)


def filled_in(*names):
    """Return the design, with these stubs replaced by the basic game's functions."""
    source, basic = DESIGN.read_text("utf-8"), BASIC.read_text("utf-8")
    for name in names:
        function = re.compile(rf"def {name}\(.*?\n\n\n", re.DOTALL)
        source = source.replace(function.search(source)[0], function.search(basic)[0])
    return source


def report(source):
    """Return the status and the report on one lab, which must fit one screen."""
    Path("mine.py").write_bytes(
        source if isinstance(source, bytes) else source.encode()
    )
    status, text = check("mine.py")
    assert text.count("\n") <= 23 and max(map(len, text.splitlines())) <= 80
    return status, text


def states(text):
    return dict(re.findall(r"(?m)^(\S.{12}) (right|wrong|not \w+)", text))


def parts_that_are(state, text):
    return [part.strip() for part, each in states(text).items() if each == state]


# ---- Right labs ----------------------------------------------------------------------


@pytest.mark.parametrize(
    "lab",
    [
        RIGHT_LABS[0],
        *(pytest.param(lab, marks=slow) for lab in [BASIC, *RIGHT_LABS[1:]]),
    ],
    ids=lambda path: path.stem,
)
def test_a_right_lab_passes_whatever_its_style(lab):
    status, text = report(lab.read_bytes())
    assert (status, parts_that_are("right", text)) == (0, [*STUBS, GAMES]), text


@slow
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-8", "\r")]
)
def test_a_lab_may_be_saved_by_any_editor(encoding, newline):
    source = BASIC.read_text(encoding="utf-8").replace("\n", newline)
    assert report(source.replace("    ", "\t").encode(encoding))[0] == 0


def test_nothing_in_the_design_is_started():
    status, text = report(filled_in())
    assert (status, parts_that_are("not started", text)) == (1, STUBS)
    assert parts_that_are("not checked", text) == [GAMES]


@slow
@pytest.mark.parametrize("name", STUBS)
def test_one_stub_can_be_filled_in_and_checked_alone(name):
    status, text = report(filled_in(name))
    assert (status, parts_that_are("right", text)) == (1, [name])
    assert len(parts_that_are("not started", text)) == len(STUBS) - 1


def test_a_stub_is_started_once_it_has_other_code_even_with_its_print_left_in():
    source = edited("    return False\n", "    return puzzle == phrase\n", DESIGN)
    source = source.replace("    return 400\n", "    pass\n")
    _, text = report(source.replace("def can_pay", "def can_afford"))
    assert parts_that_are("wrong", text) == ["is_solved"]
    assert {"spin_wheel", "can_pay"} < set(parts_that_are("not started", text))


# ---- Wrong labs ----------------------------------------------------------------------

SPIN_PAY = "winnings += wedge * play_letter(letter, phrase, puzzle, used)"
BUY = "play_letter(letter, phrase, puzzle, used)\n            winnings -= VOWEL_PRICE"
CHARGE_FOR = "winnings -= VOWEL_PRICE * {}(play_letter(letter, phrase, puzzle, used))"
PICK = 'random.choice(read_phrases("phrases.txt"))'
HIDE = "char in VOWELS + CONSONANTS"
BAD_NUMBER = 'print(f"That is not a choice. Type a number from 1 to {highest}.")'
WHOLE_GUESS = "guess == plain(phrase)"
NOTHING = 'else:\n        print("You win nothing.")'
# The part that is blamed, words of its rule, and the edit to wheel_basic.py.
BREAKS = [
    ("read_phrases", "each line", '" ".join(line.upper().split())', "line.upper()"),
    ("read_phrases", "each line", "open(filename", 'open("phrases.txt"'),
    ("read_phrases", "newline", "line.upper()", "line[:-1].upper()"),
    ("read_phrases", "capitals", "line.upper()", "line"),
    ("read_phrases", "blank", 'plain(phrase) != "" and ', ""),
    ("read_phrases", "heading", '"[#"', '"#"'),
    ("read_phrases", "comment", '"[#"', '"["'),
    ("hide_letters", "list", "    return puzzle\n", '    return "".join(puzzle)\n'),
    ("hide_letters", "dashes", 'append("-")', 'append("_")'),
    ("hide_letters", "spaces", HIDE, "True"),
    ("hide_letters", "punctuation", HIDE, 'char != " "'),
    ("hide_letters", "digits", HIDE, "char.isalnum()"),
    ("hide_letters", "A to Z", HIDE, '"A" <= char < "Z"'),
    ("print_board", "puzzle", "{''.join(puzzle)}", ""),
    ("print_board", "money", "winnings: ${winnings:,}", "winnings: $0"),
    ("print_board", "letters", '" ".join(sorted(used))', "used[-1]"),
    ("print_board", "choices", "   4) Quit", ""),
    ("ask_number", "1 to highest", "return number", "return answer"),
    ("ask_number", "1 to highest", "highest + 1", "highest"),
    ("ask_number", "1 to highest", "highest + 1", "5"),
    ("ask_number", "refused", "highest + 1", "highest + 2"),
    ("ask_number", "refused", "range(1, ", "range(0, "),
    ("ask_number", "refused", "answer == str(number)", "int(answer) == number"),
    ("ask_number", "refused", BAD_NUMBER, "return int(ask(question))"),
    ("can_pick", "one unused", "if letter not in used:", "if letters[0] not in used:"),
    ("can_pick", "all are used", "if letter not in used:", "if letter:"),
    ("can_pick", "say", '    print("You have used all of those letters.")\n', ""),
    ("can_pay", "enough", "money >= VOWEL_PRICE", "money > VOWEL_PRICE"),
    ("can_pay", "too little", "money >= VOWEL_PRICE", "money > 0"),
    ("can_pay", "say", "if money < VOWEL_PRICE", "if False"),
    ("spin_wheel", "chance", "random.choice(wheel)", "wheel[0]"),
    ("spin_wheel", "chance", "random.choice(wheel)", "random.choice(wheel[1:])"),
    ("spin_wheel", "chance", "random.choice(wheel)", "random.choice(wheel) or 110"),
    ("spin_wheel", "return a wedge", "random.choice(wheel)", "random.randrange(8)"),
    ("spin_wheel", "return a wedge", "random.choice(wheel)", "wheel.pop()"),
    ("spin_wheel", "show", "${wedge:,}", "a wedge"),
    ("spin_wheel", "show", "return wedge", "return random.choice(wheel)"),
    ("ask_letter", "used letter", "elif letter in used:", "elif False:"),
    ("ask_letter", "used letter", "elif letter in used:", "elif answer in used:"),
    ("ask_letter", "wrong kind", "letter not in allowed", "False"),
    ("ask_letter", "one letter", "= plain(answer)", "= plain(answer)[:1]"),
    ("ask_letter", "capital", "return letter", "return answer"),
    ("play_letter", "record", "    used.append(letter)\n", ""),
    ("play_letter", "record", "used.append(letter)", "used = used + [letter]"),
    ("play_letter", "reveal", "[place] = letter", "[place] = letter; break"),
    ("play_letter", "reveal", "range(len(phrase))", "range(1, len(phrase))"),
    ("play_letter", "count", "return count", "return min(count, 1)"),
    ("play_letter", "count", "appears {count} times", "appears"),
    ("play_letter", "count", 'print(f"There is no {letter}.")', "pass"),
    ("guess_phrase", "right guess", WHOLE_GUESS, "guess == phrase"),
    ("guess_phrase", "small", 'plain(ask("What is the phrase? "))\n    if guess == '
     "plain(phrase)", 'ask("? ")\n    if guess == phrase'),
    ("guess_phrase", "wrong guess", WHOLE_GUESS, "len(guess) == len(plain(phrase))"),
    ("guess_phrase", "wrong guess", "return LOST", "return PLAYING"),
    ("guess_phrase", "part of", WHOLE_GUESS, "guess in plain(phrase)"),
    ("guess_phrase", "more than", WHOLE_GUESS, "plain(phrase) in guess"),
    ("guess_phrase", "no guess", "return PLAYING", "return LOST"),
    ("is_solved", "whole phrase", "puzzle == list(phrase)", "puzzle == phrase"),
    ("is_solved", "every letter", "puzzle == list(phrase)", "puzzle[0] == phrase[0]"),
    ("is_solved", "hyphen", "puzzle == list(phrase)", '"-" not in puzzle'),
    ("print_result", "phrase", "was:\\n{phrase}", "was hard."),
    ("print_result", "prize", "You win ${winnings:,}!", "You win!"),
    ("print_result", "loser", "if outcome == WON:", "if True:"),
    ("print_result", "loser", NOTHING, 'else:\n        print("Take home", winnings)'),
    ("print_result", "quitter", "if outcome == WON:", "if outcome != LOST:"),
    (GAMES, "random phrase", PICK, 'read_phrases("phrases.txt")[0]'),
    (GAMES, "running the file", '== "__main__"', '== "main"'),
    (GAMES, "start with", "    winnings = 0", "    winnings = 250"),
    (GAMES, "secret", "    winnings = 0", "    winnings = 0; print(phrase)"),
    (GAMES, "times count", SPIN_PAY, SPIN_PAY.replace("*", "+")),
    (GAMES, "add up", "winnings += wedge", "winnings = wedge"),
    (GAMES, "miss", SPIN_PAY, SPIN_PAY + " or wedge"),
    (GAMES, "new consonant", '"consonant", CONSONANTS, used', '"", CONSONANTS, []'),
    (GAMES, "cost $250", BUY, CHARGE_FOR.format("int")),
    (GAMES, "missing vowel", BUY, CHARGE_FOR.format("bool")),
    (GAMES, "new one", '"vowel", VOWELS, used', '"vowel", VOWELS, []'),
    (GAMES, "paid for", " and can_pay(winnings)", ""),
    (GAMES, "sixth vowel", " and can_pick(VOWELS, used)", ""),
    (GAMES, "22nd spin", " and can_pick(CONSONANTS, used)", ""),
    (GAMES, "bad choice", "len(CHOICES))", "len(CHOICES) + 1); winnings -= choice > 4"),
    (GAMES, "no guess", "= guess_phrase(phrase)", "= [guess_phrase(phrase), WON][1]"),
    (GAMES, "right guess", "outcome = guess_phrase", "guess_phrase"),
    (GAMES, "last letter", "if is_solved(puzzle, phrase):", "if False:"),
    (GAMES, "BANKRUPT must", "outcome = LOST", "winnings = 0"),
    (GAMES, "BANKRUPT must", "outcome = LOST", "outcome = WON"),
    (GAMES, "quitting", "outcome = GAVE_UP", "outcome = WON"),
    (GAMES, "have a BANKRUPT", " BANKRUPT, 1000", " 1000"),
]  # fmt: skip


@slow
@pytest.mark.parametrize(("part", "rule", "old", "new"), BREAKS)
def test_a_broken_rule_is_blamed_on_its_own_part(part, rule, old, new):
    status, text = report(edited(old, new))
    assert (status, parts_that_are("wrong", text)) == (1, [part]), text
    [said] = re.findall(r"wrong: (.*)\n    .+\n    (?:Expected .+, but|\w+Error)", text)
    assert rule in said, text


@slow
def test_a_mistake_is_given_with_the_call_the_keys_and_both_results():
    _, text = report(edited("elif letter in used:", "elif False:"))
    lines = (
        "ask_letter    wrong: a used letter must be refused\n"
        "    ask_letter('consonant', CONSONANTS, ['E', 'T']), typing T / t / S\n"
        "    Expected 'S', but it returned 'T'.\n"
    )
    assert lines in text
    assert lines in (ROOT / "docs" / "teachers.md").read_text(encoding="utf-8")


def test_twelve_wrong_functions_still_fit_one_screen():
    source = "BANKRUPT = WON = 0\n"
    source += "".join(f"def {name}(*args): return 'x' * 500\n" for name in STUBS)
    _, text = report(source)
    assert parts_that_are("wrong", text) == STUBS and text.count("\n    ") == 8


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: pass", "a loop near line 2 never ends"),
        *(
            pytest.param(*case, marks=slow)
            for case in [
                ("return 1 / 0", "ZeroDivisionError at line 2"),
                ("while True: print('spam' * 999)", "printed without end"),
                ("return can_pay(money)", "RecursionError"),
                ("raise KeyboardInterrupt", "KeyboardInterrupt at line 2"),
                ("raise ValueError('\\x1b[2J\\n')", "\\x1b[2J\\n"),
                ("exit()", "SystemExit"),
                ("import os; os._exit(0)", "it ended Python itself"),
                ("return sum(range(10**12))", "still running after"),
            ]
        ),
    ],
)
def test_a_function_that_crashes_or_never_ends_is_the_only_one_blamed(code, words):
    source = f"def can_pay(money):\n    {code}\n" + edited("def can_pay", "def unused")
    status, text = report(source)
    assert (status, parts_that_are("wrong", text)) == (1, ["can_pay"])
    assert words in text and "can_pick" in parts_that_are("right", text)


@slow
def test_a_bare_except_does_not_hide_that_a_lab_keeps_asking():
    _, text = report(edited("n <= highest", "n < highest", RIGHT_LABS[0]))
    assert "it kept asking for more" in text


@slow
@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"def main()\n", "SyntaxError at line 1"),
        (b"\nimport no_such_module\n", "ModuleNotFoundError at line 2"),
        (b"from wheel_basic import *\n", "ModuleNotFoundError"),
        (b"print('caf\xe9')\n", "SyntaxError"),
        ("print(1)".encode("utf-16"), "Error"),
        (b"while True: pass\n", "never ends"),
        (b"import os\nwhile True: os.write(1, b'x' * 9999)\n", "never ends"),
    ],
)
def test_a_file_that_does_not_load_gets_that_verdict_alone(source, words):
    status, text = report(source)
    assert (status, list(states(text).values())) == (1, ["wrong"])
    assert text.startswith(FILE) and words in text


# ---- A class -------------------------------------------------------------------------


def hand_in(labs):
    for name, source in labs.items():
        path = Path("handed-in", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, encoding="utf-8")


def test_a_folder_gets_a_row_for_each_student_and_is_left_as_it_was():
    hand_in(
        {
            "ann.py": filled_in(*STUBS),
            "bo.py": edited("elif letter in used:", "elif False:"),
            "cy/lab.py": filled_in(*STUBS[:3]),
            "di.py": "def main()\n",
            **dict.fromkeys(["._ann.py", "notes.txt", "cy/check_lab.py"], ""),
        }
    )
    before = sorted(Path().rglob("*"))
    status, text = check("handed-in")
    text = re.sub("(SyntaxError at line 1).*", r"\1: expected ':'", text)  # As in 3.10.
    assert status == 1 and len(text.splitlines()) == 6
    assert f"```\n{text}```" in (ROOT / "docs" / "teachers.md").read_text("utf-8")
    assert sorted(Path().rglob("*")) == before


@slow
def test_the_status_is_0_only_if_every_lab_is_finished_and_right():
    assert check(BASIC, *RIGHT_LABS)[0] == 0
    assert check(BASIC, DESIGN)[0] == check(DESIGN, BASIC)[0] == 1


@slow
def test_thirty_labs_are_all_marked_whatever_some_of_them_do():
    stuck = "while True:\n try:\n  while True: pass\n except BaseException: pass\n"
    troubles = [stuck, "while True: print('x')", "1 / 0", "(", "import os; os.abort()"]
    rights = [path.read_text(encoding="utf-8") for path in RIGHT_LABS] * 9
    hand_in({f"{n:02}.py": lab for n, lab in enumerate([*troubles, *rights][:30])})
    status, text = check("handed-in")
    verdicts = [row.split()[1] for row in text.splitlines()[1:-1]]
    assert (status, verdicts) == (1, ["wrong"] * 5 + ["right"] * 25)
    assert "still running" in text.splitlines()[1]


def test_a_folder_of_one_gets_a_table_and_a_name_sends_no_control_code():
    hand_in({"a\x1b[2J.py": "("})
    assert check("handed-in")[1].splitlines()[1].startswith("a\\x1b[2J.py  wrong")


@pytest.mark.parametrize(
    ("args", "words"),
    [(["no\x1b.py"], "no file or folder"), (["."], "no .py files"), (["-\x1b"], "")],
)
def test_a_bad_argument_is_refused(args, words):
    status, text = check(*args, DESIGN)
    assert status == 2 and words in text


def test_the_help_fits_the_screen_and_says_that_it_runs_the_labs():
    _, text = check("--help")
    assert "It RUNS each lab" in text and max(map(len, text.splitlines())) <= 80


@slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_report_that_cannot_be_written_gets_a_message():
    with open("/dev/full", "w") as full:
        status, text = check(DESIGN, stdout=full, stderr=subprocess.PIPE)
    assert status == 1 and "No space left" in text


@slow
def test_a_closed_pipe_shows_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    assert check(DESIGN, stdout=writer, stderr=subprocess.PIPE) == (1, "")
    os.close(writer)


@slow
def test_ctrl_c_ends_the_marking_and_the_lab(tmp_path):
    pid = tmp_path / "pid"
    lab = f"import os\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\n"
    hand_in({"a.py": lab + "sum(range(10**12))"})
    with Session(CHECK, "handed-in", cwd=Path.cwd()) as session:
        session.wait_until(lambda: pid.exists() and pid.read_text())
        session.send(CTRL_C)
        assert session.finish() == 1
    stat = Path("/proc", pid.read_text(), "stat")
    session.wait_until(lambda: not stat.exists() or ") Z " in stat.read_text())


def test_the_check_has_the_designs_functions_and_letters():
    names, design = runpy.run_path(str(CHECK)), runpy.run_path(str(DESIGN))
    assert list(names["CHECKS"]) == list(names["STUBS"]) == STUBS
    assert all(names[name] == design[name] for name in ["VOWELS", "CONSONANTS"])
