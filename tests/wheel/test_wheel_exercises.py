"""Both scripts' exercises work, and the students' checks tell right from wrong."""

import shutil
import subprocess
import sys

import pytest
from pty_session import ROOT

WHEEL, POLE = "lab07_wheel.py", "pole_code.py"
CHECKS = {WHEEL: "tests/wheel/test_wheel_lab.py", POLE: "tests/pole/test_pole_lab.py"}
NEW_RULE = "    # The rule for a new kind of wedge goes here.\n"
CHARGE, PRIZE = "winnings[player] -= VOWEL_PRICE", "prize = winnings[player]"
MOVE = "move_ball(heights, int(choice) - 1)\n"

FREE_SPIN = {
    "[500, 300,": '[500, "FREE SPIN", 300,',
    NEW_RULE: '    if wedge == "FREE SPIN":\n'
    '        print("Spin again!")\n'
    "        return PLAYING, money\n" + NEW_RULE,
}
DOUBLE = {
    "[900, 500,": '[900, "DOUBLE", 500,',
    NEW_RULE: '    if wedge == "DOUBLE":\n        return PLAYING, 2 * money\n'
    + NEW_RULE,
}
HALF_PRICE = {CHARGE: CHARGE + " if count > 0 else VOWEL_PRICE // 2"}
BONUS = {PRIZE: PRIZE + " + 100 * (26 - len(used))"}
NICE_MOVE = {
    MOVE: MOVE + "                pole = int(choice) - 1\n"
    "                if word_for(heights[pole]) == code[pole]:\n"
    '                    say("Nice move!")\n'
}


def poles(count, losing_clicks="POLES + 2"):
    return {"\nPOLES = 3": f"\nPOLES = {count}", "POLES + 2": str(losing_clicks)}


@pytest.fixture
def edited(tmp_path):
    """Return a function that edits a copy of a script, and runs Python beside it."""

    def edited(script, changes, *args, keys=""):
        source = (ROOT / script).read_text(encoding="utf-8")
        for old, new in changes.items():
            assert source.count(old) == 1
            source = source.replace(old, new)
        (tmp_path / script).write_text(source, encoding="utf-8")
        (tmp_path / "phrases.txt").write_text("WE LOVE CS")
        (tmp_path / CHECKS[script]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / CHECKS[script], tmp_path / CHECKS[script])
        # With -S there are no installed packages, as on a student's machine.
        command = [sys.executable, "-S", "-B", *args]
        typed = keys.replace("/", "\n")
        return subprocess.run(
            command, input=typed, capture_output=True, text=True, cwd=tmp_path
        )

    return edited


@pytest.mark.parametrize(
    ("changes", "wheel", "keys", "result"),
    [
        (FREE_SPIN, "FREE SPIN", "/1/3/we love cs", "Player 1 | You win $0!"),
        (DOUBLE, "400,DOUBLE", "/1/w/1/3/we love cs", "Player 1 | You win $800!"),
        (HALF_PRICE, "400", "/1/w/2/a", "Player 1 | Potential winnings: $275"),
        (
            BONUS,
            "400",
            "/1/w/3/we love cs",
            "$2,900!\nPlayer 1 | Running total: $2,900",
        ),
    ],
)
def test_each_wheel_exercise_works(edited, changes, wheel, keys, result):
    flags = ["--players=2", "--seed=1", f"--wheel={wheel}"]
    assert result in edited(WHEEL, changes, WHEEL, *flags, keys=keys).stdout


def test_the_wheel_flag_does_not_run_a_students_rule(edited):
    done = edited(WHEEL, FREE_SPIN, WHEEL, "--wheel=FREE SPIN", keys="5")
    assert done.returncode == 0 and "Spin again!" not in done.stdout


def test_a_students_message_shows_after_any_move(edited):
    all_up = "import random, pole_code; random.randint = min; pole_code.main()"
    text = edited(POLE, NICE_MOVE, "-c", all_up, keys="1/1/1/2/3").stdout
    replies = text.split("\n> ")[1:6]
    assert ["Nice move!" in reply for reply in replies] == [1, 0, 1, 1, 1]
    assert "Play again?" in replies[-1]


def test_any_number_of_losing_clicks_is_told_to_the_player(edited):
    assert "fewer than 8 clicks" in edited(POLE, poles(3, 8), POLE).stdout


@pytest.mark.parametrize(
    ("script", "changes"),
    [
        *[(WHEEL, changes) for changes in ({}, FREE_SPIN, DOUBLE, HALF_PRICE, BONUS)],
        *[(POLE, changes) for changes in ({}, NICE_MOVE, poles(3, 8), poles(4, 16))],
        *[(POLE, poles(count)) for count in (2, 4, 5)],
    ],
)
def test_the_check_passes_when_an_exercise_is_done_right(edited, script, changes):
    done = edited(script, changes, CHECKS[script])
    assert done.returncode == 0 and done.stderr.endswith("OK\n"), done.stderr


@pytest.mark.parametrize(
    ("script", "old", "new"),
    [
        (WHEEL, "+= wedge * count", "+= wedge"),
        (WHEEL, CHARGE, CHARGE + " * count"),
        (WHEEL, CHARGE, CHARGE + " // 2"),
        (WHEEL, CHARGE, CHARGE + " if count > 0 else 0"),
        (WHEEL, "money >= VOWEL_PRICE", "money > VOWEL_PRICE"),
        (WHEEL, "money >= VOWEL_PRICE", "True"),
        (WHEEL, "return LOST, 0", "return MISSED, 0"),
        (WHEEL, "return MISSED, money", "return PLAYING, money"),
        (WHEEL, "elif letter in used:", "elif False:"),
        (WHEEL, "elif letter not in allowed:", "elif False:"),
        (WHEEL, "elif same_phrase(guess, phrase):", "elif True:"),
        (WHEEL, "if is_solved(puzzle, phrase):", "if False:"),
        (WHEEL, "outcome = GAVE_UP", "outcome = WON"),
        (WHEEL, "prize = 0", PRIZE),
        (WHEEL, PRIZE, PRIZE + " * 2"),
        (WHEEL, "totals[player] += prize", "totals[player] += prize + 100"),
        (WHEEL, "totals[player] += prize", "totals[player] = prize"),
        (WHEEL, "played.append(phrase)", "pass"),
        (WHEEL, "return turns[1:] + turns[:1]", "return turns"),
        (WHEEL, "return order[1:] + order[:1]", "return order"),
        (POLE, "if clicks < LOSING_CLICKS:", "if clicks <= LOSING_CLICKS:"),
        (POLE, "if clicks < LOSING_CLICKS:", "if clicks < LOSING_CLICKS - 1:"),
        (POLE, 'if "up" in code:', "if True:"),
        (POLE, 'WORDS = ["up", "down"]', 'WORDS = ["down", "up"]'),
        (POLE, "clicks += 1", "clicks += 2"),
        (POLE, "heights[pole] = BOTTOM", "heights[pole] = TOP"),
        (POLE, "== len(code)", ">= len(code) - 1"),
        (POLE, "while not is_solved(heights, code):", "while clicks < LOSING_CLICKS:"),
        (POLE, "losses += 1", "wins += 1"),
    ],
)
def test_the_check_fails_when_a_rule_is_broken(edited, script, old, new):
    done = edited(script, {old: new}, CHECKS[script])
    assert done.returncode == 1 and "FAILED" in done.stderr
