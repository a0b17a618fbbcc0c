"""Wheel of Fortune as a process: on a real terminal, and on awkward pipes."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from pty_session import CTRL_C, CTRL_D, LEFT, PATIENCE, ROOT, Session

import lab07_wheel

SCRIPT = ROOT / "lab07_wheel.py"
INSTALLED = ["-c", "from lab07_wheel import main; main()"]
NO_WAITS = ["-c", "import time; time.sleep = int; " + INSTALLED[1]]
COLOUR = re.compile(rb"\x1b\[[\d;]*m")


@pytest.fixture
def flags(tmp_path):
    path = tmp_path / "one.txt"
    path.write_text("[Drink]\nCafé au lait", encoding="utf-8")
    return ["--phrases", path, "--wheel", "100,200,300,400,500,600,700", "--seed", "1"]


def run(*args, typed=b"", cwd=ROOT, stdout=subprocess.PIPE, **env):
    return subprocess.run(
        [sys.executable, *args],
        input=typed,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=cwd,
        env={"PYTHONIOENCODING": "utf-8", **env},
        timeout=PATIENCE,
    )


def test_the_wheel_turns_in_place_and_stops_on_the_wedge_that_pays(flags):
    with Session(*NO_WAITS, *flags) as session:
        session.send("\r")
        session.wait_for("(1-4)?")
        session.send("1\r")
        session.wait_for("Which consonant?")
        prize = re.search(r"stops on (\$\d+)", session.text)[1]
        assert re.search(r"-V-.*\n.*\\ +(\S+) +/", session.text)[1] == prize
        assert session.text.count("( $ )") == 1
        assert session.output.count(b"( $ )") > 10
        assert b"\x1b[H\x1b[J" not in session.output  # tmux would save each frame.
        session.send("\x1bf\rt\r")  # Alt-F is not the letter F.
        session.wait_for(f"Potential winnings: {prize}")
        assert "|   |   |   |   |:::|   |   |:::|   |   |   | T |" in session.text
        assert "Letters used: T " in session.text and COLOUR.search(session.output)


@pytest.mark.parametrize(
    ("key", "typed", "prompt"),
    [
        (CTRL_C, "3\r", "phrase?"),
        (CTRL_D, "", "(1-4)?"),
        (CTRL_C, "1\r", "( $ )"),
    ],
)
def test_ctrl_c_and_end_of_input_quit_the_game(flags, key, typed, prompt):
    with Session(*INSTALLED, *flags) as session:
        session.send("\r" + typed)
        session.wait_for(prompt)
        session.send(key)
        assert session.finish() == 0
        assert re.search("CAFÉ AU LAIT *\nYou win nothing", session.text)


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_ctrl_c_and_end_of_input_leave_the_opening_menu(key):
    with Session(*INSTALLED) as session:
        session.wait_for("(1-5)?")
        session.send(key)
        assert session.finish() == 0
        assert "Thanks for playing!" in session.text


def test_a_dumb_terminal_gets_no_codes(flags):
    with Session(*INSTALLED, *flags, env={"TERM": "dumb"}) as session:
        session.send("\r4\r5\r")
        assert session.finish() == 0
        assert "You win nothing." in session.text and b"\x1b" not in session.output


def held(tmp_path):
    """Return a program whose animations wait for a file to exist, and that file."""
    go = tmp_path / "go"
    wait = f"def wait(_):\n    while not os.path.exists({str(go)!r}): nap(0.01)"
    program = f"import os, time\nnap = time.sleep\n{wait}\ntime.sleep = wait\n"
    return ["-c", program + INSTALLED[1]], go


@pytest.mark.parametrize("early", ["z\r1\r", "\r\r", "z", CTRL_D])
def test_keys_typed_while_the_wheel_turns_are_dropped(flags, tmp_path, early):
    program, go = held(tmp_path)
    with Session(*program, *flags, "--teams=Owls,Foxes") as session:
        session.send("\r1\r")
        session.wait_for("( $ )")
        session.send(early + "@")
        session.wait_for("@")  # The terminal echoes it, so it has all the keys.
        go.touch()
        session.wait_for("Which consonant?")
        assert "@" not in session.text and session.text.count("-V-") == 1
        session.send("t\r")
        session.wait_for("Owls | Yes! T appears once.")
        assert "Letters used: T " in session.text


def test_an_early_enter_does_not_skip_the_result(flags, tmp_path):
    program, go = held(tmp_path)
    with Session(*program, *flags) as session:
        session.send("\r3\rcafe au lait\r")
        session.wait_for("$ $")
        session.send("\r@")
        session.wait_for("@")
        go.touch()
        session.wait_for("W I N N E R")
        session.send("5\r")
        assert session.finish() == 0
        assert session.output.count(b"The phrase was") == 1


def test_starting_a_game_scrolls_the_screen_away_and_erases_none_of_it(flags):
    program = "print('My notes'); " + INSTALLED[1]
    with Session("-c", program, *flags) as session:
        session.wait_for("(1-5)?")
        session.send("\r")
        session.wait_for("(1-4)?")
        assert session.text.startswith("Category: DRINK")
        assert "My notes" not in session.text and "Leave" not in session.text
        assert not re.search(rb"\x1b\[\d?J", session.output)


def test_arrow_keys_edit_a_guess_and_the_win_stays_on_its_tiles(flags):
    pytest.importorskip("readline")
    with Session(*NO_WAITS, *flags) as session:
        session.send("\r3\r")
        session.wait_for("phrase?")
        session.send(f"cafe au lit{LEFT}{LEFT}a\r")
        session.wait_until(lambda: session.output.count(b"(1-5)?") == 2)
        assert "| C | A | F | É |$ $| A | U |$ $| L | A | I | T |" in session.text


@pytest.mark.parametrize(
    ("no_color", "styles"),  # Plain, bold and reversed; then red and green.
    [("", b"0 1 1;7 31 38;5;28"), ("1", b"0 1 1;7")],
)
def test_colours_suit_white_and_black_and_no_color_removes_only_them(
    flags, no_color, styles
):
    with Session(*NO_WAITS, *flags, env={"NO_COLOR": no_color}) as session:
        session.send("\r3\rno\r\r3\rcafe au lait\r")
        session.wait_for("W I N N E R")
        expected = {b"\x1b[%bm" % style for style in styles.split()}
        assert set(COLOUR.findall(session.output)) == expected


@pytest.mark.slow  # It can fail only from Python 3.14, whose argparse has colour.
@pytest.mark.parametrize("flag", ["--help", "--what"])
def test_help_and_errors_have_no_colour(flag):
    with Session(*INSTALLED, flag) as session:
        session.finish()
        assert b"usage:" in session.output and b"\x1b" not in session.output


def test_a_narrow_terminal_wraps_the_puzzle_and_skips_the_wheel(flags):
    with Session(*INSTALLED, *flags, columns=17, rows=60) as session:
        session.send("\r1\r")
        session.wait_until(lambda: b"Which consonant?" in session.output)
        assert re.search("\n    - - - - *\n    - - *\n    - - - - *\n", session.text)
        assert b"( $ )" not in session.output


SIX = "--teams=A,B,C,D,E," + "F" * 20
LESSON = [  # What is typed, what must then be said, and the question that follows.
    ("", "it is your turn", "(1-4)?"),
    ("2", "you have only $0", "(1-4)?"),
    ("9", "That is not a choice", "(1-4)?"),
    ("1", "stops on $400", "Which consonant?"),
    *[(vowel, f"{vowel} is not a consonant", "Which consonant?") for vowel in "AEIO"],
    ("n", "Yes! N appears", "(1-4)?"),
    ("2", "Letters used: N", "Which vowel?"),
    ("a", "There are no vowels left", "(1-4)?"),
    ("3", "Letters used: A N", "phrase?"),
    ("7", "That has no letters", "phrase?"),
    ("no", '"NO" is not the phrase', "(1-4)?"),
    ("3", "it is your turn", "phrase?"),
]


@pytest.mark.parametrize(
    ("columns", "rows", "group", "size", "edges"),
    [(64, 18, "--players=3", 3, 4), (80, 24, SIX, 6, 4), (64, 18, SIX, 6, 0)],
)
def test_the_whole_board_shows_at_every_question(
    tmp_path, columns, rows, group, size, edges
):
    phrase = "BANANA STANDS AND CARAVANS AT CATWALKS"  # Three rows of tiles.
    path = tmp_path / "long.txt"
    path.write_text(f"[Sights]\n{phrase}", encoding="utf-8")
    flags = f"--phrases={path}", "--wheel=400", group
    with Session(*NO_WAITS, *flags, columns=columns, rows=rows) as session:
        for typed, said, question in LESSON:
            session.send(typed + "\r")
            ending = re.compile(rf"{re.escape(said)}.*{re.escape(question)}\s*$", re.S)
            session.wait_until(lambda ending=ending: ending.search(session.text))
            text = session.text
            assert text.startswith("Category: SIGHTS")
            assert len(re.findall(r"^\+---", text, re.M)) == edges
            totals = [line.find("| Total: $0") for line in text.splitlines()]
            assert totals.count(max(totals)) == size and "4) Quit" in text
        session.send(phrase + "\r")
        session.wait_for("(1-5)?")
        assert re.search(f"(?s)W I N N E R.*{phrase}.*You win", session.text)


@pytest.mark.parametrize(
    ("text", "spare", "first_row"),
    [
        ("YO-YO", 21, "|:::|:::|:::|:::|:::|:::|:::| Y | O | - | Y | O |:::|"),
        ("YO-YO", 22, "    Y O ~ Y O"),
        ("A" * 20, 0, "    A A A"),
        ("TEA 茶", 0, "    T E A   茶"),
    ],
    ids=["fits", "too low", "long word", "wide character"],
)
def test_tiles_give_way_to_a_row_where_they_do_not_fit(
    monkeypatch, text, spare, first_row
):
    monkeypatch.setattr(lab07_wheel, "on_terminal", lambda: False)  # So, no colour.
    assert lab07_wheel.draw_tiles(text, ":::", spare)[1].startswith(first_row)


@pytest.mark.parametrize(("columns", "rows", "size"), [(64, 18, 3), (80, 24, 6)])
def test_every_built_in_phrase_fits_on_tiles(monkeypatch, columns, rows, size):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LINES", str(rows))
    monkeypatch.setattr(lab07_wheel, "board", {})
    monkeypatch.setattr(lab07_wheel, "on_terminal", lambda: True)
    players = [{"name": f"Team {n}", "money": 0, "total": 0} for n in range(size)]
    for phrase, category in lab07_wheel.load_phrases(None, None).items():
        puzzle, used = list(phrase), lab07_wheel.VOWELS  # This adds a line of text.
        lab07_wheel.print_board(category, phrase, puzzle, used, players, players)
        assert lab07_wheel.draw_board()[1].startswith("+---+"), phrase


@pytest.mark.parametrize(("rows", "refusals"), [(8, 0), (12, 1)])
def test_on_a_low_terminal_the_puzzle_comes_first(tmp_path, rows, refusals):
    (tmp_path / "one.txt").write_text("A" * 40, encoding="utf-8")
    with Session(*INSTALLED, "--phrases", tmp_path / "one.txt", rows=rows) as session:
        session.send("\r2\r")
        session.wait_until(lambda: session.output.count(b"(1-4)?") == 2)
        assert session.text.count("- ") == 40
        assert session.text.count("you have only $0") == refusals


def test_piped_play_works_from_any_folder_without_escape_codes(tmp_path):
    result = run(SCRIPT, "--wheel", "400", typed=b"\n1\nt\n4\n5\n", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"You win nothing." in result.stdout
    assert b"\x1b" not in result.stdout


@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_undecodable_input_and_unprintable_output_cost_nothing(flags, encoding):
    typed = b"\n3\ncaf\xe9 au lait\ncafe au lait\n"
    result = run(*INSTALLED, *flags, typed=typed, PYTHONIOENCODING=encoding)
    assert result.returncode == 0
    assert result.stderr.endswith(b"one.txt: 1 phrase.\n")
    assert b"unreadable character" in result.stdout
    assert b"Solved!" in result.stdout


@pytest.mark.parametrize(
    ("args", "typed"),
    [([], b""), ([], b"\n4\n" * 200), (["--help"], b"")],
    ids=["short", "long", "help"],
)
def test_a_closed_pipe_ends_quietly(args, typed):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(*INSTALLED, *args, typed=typed, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("args", "unbuffered"),
    [([], ""), (["--list"], "1"), (["--help"], ""), (["--help"], "1")],
)
def test_output_that_cannot_be_written_gets_a_message(args, unbuffered):
    with open("/dev/full", "w") as full:
        result = run(*INSTALLED, *args, stdout=full, PYTHONUNBUFFERED=unbuffered)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and b"No space left" in line


def test_a_file_needs_no_flag_but_cannot_be_given_twice(flags):
    assert run(SCRIPT, flags[1], "--list").stdout == "DRINK\tCAFÉ AU LAIT\n".encode()
    assert b"not allowed with" in run(SCRIPT, flags[1], *flags).stderr


def test_the_list_is_whole_in_an_ascii_locale(flags):
    ascii_only = {"PYTHONIOENCODING": "", "LC_ALL": "C", "PYTHONUTF8": "0"}
    result = run(SCRIPT, flags[1], "--list", **ascii_only)
    assert result.stdout == "DRINK\tCAFÉ AU LAIT\n".encode()


TWO_LANGUAGES = ROOT / "tests/wheel/phrase_files/two-languages.csv"


def test_a_terminal_is_asked_about_a_file_and_then_plays_the_answer():
    with Session(*INSTALLED, TWO_LANGUAGES, "--category=chat") as session:
        session.wait_for("3) Guess ENGLISH, with the clue FRENCH")
        session.send("9\r3\r")
        session.wait_for("2) Line 2: chien,dog")
        assert "That is not a choice." in session.text
        session.send("2\r")
        session.wait_for("(1-5)?")
        assert "--layout 'category,phrase'" in session.text
        session.send("\r3\rcat\r")
        session.wait_for("W I N N E R")


def test_the_question_stays_out_of_a_list_that_is_saved_to_a_file(tmp_path):
    saved = tmp_path / "saved.tsv"
    command = [sys.executable, SCRIPT, TWO_LANGUAGES, "--list"]
    script = f"{shlex.join(map(str, command))} > {shlex.quote(str(saved))}"
    with Session("-c", script, program="sh") as session:
        session.wait_for("(1-4)?")
        session.send("2\r2\r")
        assert session.finish() == 0
    assert saved.read_text() == "DOG\tCHIEN\nCAT\tCHAT\nHORSE\tCHEVAL\n"


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_leaving_the_question_unanswered_plays_nothing(key):
    with Session(*INSTALLED, TWO_LANGUAGES) as session:
        session.wait_for("(1-4)?")
        session.send(key)
        assert session.finish() == 1
        assert "Stopped before reading" in session.text


def test_an_unusable_file_gets_one_line_and_status_1():
    result = run(*INSTALLED, "--phrases", "missing.txt")
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr == b"Cannot use missing.txt: no such file or directory.\n"
