"""Both scripts' exercises work, and the students' checks tell right from wrong."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import test_wheel_lab as WHEEL
from pole import test_pole_lab as POLE
from pty_session import PATIENCE, ROOT

NEW_RULE = "    # The rule for a new kind of wedge goes here.\n"
CHARGE = 'player["money"] -= VOWEL_PRICE'
PRIZE = 'player["total"] += player["money"]'
MOVE = "move_ball(heights, int(choice) - 1)\n"
GUARD = 'if __name__ == "__main__":\n    main()'
ENDLESS = "    while letter not in used:\n        count = 0"
RIGHT_PLACE = "word_for(heights[int(choice) - 1]) == code[int(choice) - 1]"


def wedge(name, *rule, on_wheel=True):
    """Return the changes that add a wedge, with these lines for its rule."""
    changes = {"[500, 300,": f'[500, "{name}", 300,'} if on_wheel else {}
    if rule:
        changes[NEW_RULE] = f'    if wedge == "{name}": {"; ".join(rule)}\n{NEW_RULE}'
    return changes


def bonus(dollars):
    return {PRIZE: f'player["money"] += {dollars}; {PRIZE}'}


def nice_move(condition):
    return {MOVE: f'{MOVE}                if {condition}: say("Nice move!")\n'}


def poles(count, losing_clicks="POLES + 2"):
    return {"\nPOLES = 3": f"\nPOLES = {count}", "POLES + 2": str(losing_clicks)}


ALL_FOUR = {
    **wedge("Free Spin", 'print("Spin again!")', "return PLAYING"),
    "[900, 500,": '[900, "DOUBLE", 500,',
    "    if wedge == LOSE_A_TURN:": '    if wedge == "DOUBLE":\n'
    '        player["money"] *= 2\n'
    "        return PLAYING\n"
    "    if wedge == LOSE_A_TURN:",
    CHARGE: CHARGE + " if count > 0 else VOWEL_PRICE // 2",
    **bonus("100 * (26 - len(used))"),
}


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Return a function that points a check at an edited copy of its script."""

    def edit(check, changes):
        source = check.SCRIPT.read_text(encoding="utf-8")
        for old, new in changes.items():
            assert source.count(old) == 1
            source = source.replace(old, new)
        monkeypatch.setattr(check, "SCRIPT", tmp_path / check.SCRIPT.name)
        check.SCRIPT.write_text(source, encoding="utf-8")

    return edit


@pytest.fixture
def report(edit, capsys):
    """Return a function that gives a check's exit status and report, after an edit."""

    def report(check, changes):
        edit(check, changes)
        status, text = check.main(), capsys.readouterr().out
        assert text.count("\n") <= 25 and max(map(len, text.splitlines())) <= 80
        return status, text

    return report


def verdicts(text):
    return re.findall(r"^Exercise .*: (.*)", text, re.MULTILINE)


@pytest.mark.parametrize("check", [WHEEL, POLE], ids=["wheel", "pole"])
def test_a_check_needs_only_python_and_finds_no_exercise_started(tmp_path, check):
    copy = tmp_path / Path(check.__file__).relative_to(ROOT)
    copy.parent.mkdir(parents=True)
    shutil.copy(check.__file__, copy)
    shutil.copy(check.SCRIPT, tmp_path)
    # With -S there are no installed packages, as on a student's machine.
    text = subprocess.check_output(
        [sys.executable, "-S", copy], stdin=subprocess.DEVNULL, timeout=PATIENCE
    )
    assert verdicts(text.decode()) == ["not started"] * len(check.EXERCISES)


@pytest.mark.parametrize(
    ("check", "changes", "expected"),
    [
        (WHEEL, ALL_FOUR, ["right"] * 4),
        (POLE, poles(4, 16) | nice_move(RIGHT_PLACE), ["right", "right"]),
        (POLE, poles(2, 4) | nice_move(RIGHT_PLACE), ["not started", "right"]),
        pytest.param(POLE, poles(5), ["not started"] * 2, marks=pytest.mark.slow),
    ],
)
def test_the_check_passes_exercises_done_right(report, check, changes, expected):
    status, text = report(check, changes)
    assert (status, verdicts(text)) == (0, expected), text


def test_the_wheel_flag_takes_a_students_wedge_in_any_case_and_does_not_run_it(edit):
    edit(WHEEL, ALL_FOUR)
    assert WHEEL.play("1/4", wheel="free spin").count("Spin again!") == 1


def test_any_number_of_losing_clicks_is_told_to_the_player(edit):
    edit(POLE, poles(3, 8))
    assert "fewer than 8 clicks" in POLE.play(POLE.all_up(), "")


@pytest.mark.parametrize(
    ("check", "changes", "number", "words"),
    [
        (WHEEL, wedge("FREE SPIN"), 1, "There is no rule"),
        (WHEEL, wedge("FREE SPIN", "return PLAYING", on_wheel=False), 1, "without it"),
        (WHEEL, wedge("FREE SPIN", 'player["money"] = 0', "return PLAYING"), 1, "0 $0"),
        (WHEEL, wedge("FREE SPIN", "return MISSED"), 1, "1 1 2"),
        (WHEEL, wedge("DOUBLE", "money *= 2"), 2, "UnboundLocalError at line"),
        (
            WHEEL,
            wedge("DOUBLE", 'player["money"] += 800', "return PLAYING"),
            2,
            "2,400",
        ),
        (WHEEL, {CHARGE: CHARGE + " if count > 0 else VOWEL_PRICE / 2"}, 3, "$675.0"),
        (WHEEL, {CHARGE: CHARGE + " if count > 0 else 0"}, 3, "$800 $800 $800"),
        (WHEEL, bonus("100 * len(used)"), 4, "$900"),
        (POLE, poles(4, 15), 1, "You lose"),
        (POLE, nice_move("heights[int(choice) - 1] == code[0]"), 2, "clicks: []"),
        (POLE, nice_move("heights[int(choice) - 1] == TOP"), 2, "[1, 2, 5, 6]"),
    ],
)
def test_the_check_explains_an_exercise_done_wrong(
    edit, capsys, monkeypatch, check, changes, number, words
):
    edit(check, changes)
    monkeypatch.setattr(check, "RULES", [])  # To be quick. They are tested elsewhere.
    assert check.main() == 1
    text = capsys.readouterr().out
    expected = ["not started"] * len(check.EXERCISES)
    expected[number - 1] = "wrong"
    assert verdicts(text) == expected and words in text.split("Got:")[1]


def test_four_wrong_exercises_still_make_a_short_report(report):
    changes = wedge("FREE SPIN") | bonus(1) | {"[900, 500,": '[900, "DOUBLE", 500,'}
    status, text = report(WHEEL, changes | {CHARGE: CHARGE + " * (count > 0)"})
    assert (status, verdicts(text), text.count("Got:")) == (1, ["wrong"] * 4, 1)


def test_a_broken_rule_is_given_with_the_keys_and_both_results(report):
    assert report(WHEEL, {"+= wedge * count": "+= wedge"}) == (
        1,
        "This rule is broken, so the exercises were not checked:\n"
        "  A consonant pays the wedge times its count\n"
        "  Game:     phrase BANANA SPLIT; spins 400 in turn\n"
        "  Typed:    1/1/n/1/z/1/b (/ is Enter)\n"
        "  Expected: winnings: $0 $800 $800 $1,200\n"
        "  Got:      winnings: $0 $400 $800 $1,200\n",
    )


@pytest.mark.parametrize(
    ("check", "old", "new", "rule"),
    [
        (WHEEL, GUARD, "main()", "importing"),
        (WHEEL, GUARD, "", "running the script"),
        (WHEEL, CHARGE, CHARGE + " * count", "costs 250"),
        (WHEEL, CHARGE, CHARGE + " // 2", "costs 250"),
        (WHEEL, "money >= VOWEL_PRICE", "money > VOWEL_PRICE", "needs 250"),
        (WHEEL, "money >= VOWEL_PRICE", "True", "needs 250"),
        (
            WHEEL,
            "= 0\n        return LOST",
            "= 0\n        return MISSED",
            "and bankrupt",
        ),
        (WHEEL, 'player["money"] = 0\n        return', "return", "of a team"),
        (WHEEL, 'player["money"] = 0\n    return', "pass\n    return", "no money"),
        (WHEEL, "        return MISSED", "        return PLAYING", "lose a turn"),
        (WHEEL, "elif letter in used:", "elif False:", "used twice"),
        (WHEEL, "elif letter not in allowed:", "elif False:", "takes no vowel"),
        (WHEEL, "elif same_phrase(guess, phrase):", "elif True:", "wrong guess"),
        (WHEEL, "if is_solved(puzzle, phrase):", "if False:", "last letter"),
        (WHEEL, "outcome = GAVE_UP", "outcome = WON", "quitting"),
        (
            WHEEL,
            "WON:\n            player",
            "WON or 1:\n            player",
            "with nothing",
        ),
        (WHEEL, PRIZE, 'player["money"] *= 2; ' + PRIZE, "wins the money"),
        (WHEEL, PRIZE, PRIZE + " + 100", "running total"),
        (WHEEL, PRIZE, PRIZE.replace("+", ""), "running total"),
        (WHEEL, "played.append(phrase)", "pass", "no phrase repeats"),
        (WHEEL, "return turns[1:] + turns[:1]", "return turns", "miss passes"),
        (WHEEL, "return order[1:] + order[:1]", "return order", "go first"),
        (POLE, GUARD, "main()", "importing"),
        (POLE, GUARD, "", "running the script"),
        (POLE, "if clicks < LOSING_CLICKS:", "if clicks <= LOSING_CLICKS:", "or more"),
        (POLE, "if clicks < LOSING_CLICKS:", "if clicks < LOSING_CLICKS - 1:", "fewer"),
        (POLE, 'if "up" in code:', "if True:", "but all down"),
        (POLE, 'WORDS = ["up", "down"]', 'WORDS = ["down", "up"]', "zero is up"),
        (POLE, "clicks += 1", "clicks += 2", "counts once"),
        (POLE, "heights[pole] = BOTTOM", "heights[pole] = TOP", "other end"),
        (POLE, "== len(code)", ">= len(code) - 1", "ends when"),
        (POLE, "while not is_solved(heights, code):", "while clicks < 5:", "ends when"),
        (POLE, "losses += 1", "wins += 1", "or more"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_each_rule_notices_when_it_is_broken(
    report, monkeypatch, check, old, new, rule
):
    [found] = [each for each in check.RULES if rule in check.in_words(each)]
    monkeypatch.setattr(check, "RULES", [found])  # The others would only take time.
    status, text = report(check, {old: new})
    assert (
        status == 1 and text.startswith("This rule is broken") and rule in text.lower()
    )


@pytest.mark.parametrize(
    ("check", "old", "new", "words"),
    [
        (WHEEL, "def main() -> None:", "def main()", "SyntaxError"),
        (WHEEL, "    used.append(letter)", ENDLESS, "a loop never ends"),
        (POLE, 'if "up" in code:', 'if "UP" in code:', "a loop never ends"),
    ],
)
def test_a_script_that_cannot_run_or_stop_is_explained(report, check, old, new, words):
    status, text = report(check, {old: new})
    assert status == 1 and words in text
