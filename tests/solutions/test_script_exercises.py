"""Both scripts' exercises work, and the students' checks tell right from wrong."""

import re
import subprocess
import sys
from importlib.util import module_from_spec, spec_from_file_location

import pytest
from pole_answers import FOUR_POLES, MOVE, NICE_MOVE
from pty_session import PATIENCE, ROOT
from wheel_answers import BONUS, CHARGE, DOUBLE, FREE_SPIN, HALF_PRICE, NEW_RULE, PRIZE


def load(path):
    """Return a copy of a students' check, which these tests may change."""
    spec = spec_from_file_location(path.stem, path)
    spec.loader.exec_module(check := module_from_spec(spec))
    return check


WHEEL = load(ROOT / "tests" / "wheel" / "test_wheel_lab.py")
POLE = load(ROOT / "tests" / "pole" / "test_pole_lab.py")
slow = pytest.mark.slow
GUARD = 'if __name__ == "__main__":\n    main()'
ENDLESS = "    while letter not in used:\n        count = 0"
RIGHT_PLACE = "word_for(heights[int(choice) - 1]) == code[int(choice) - 1]"


def wedge(name, *rule, on_wheel=True):
    """Return the changes that add a wedge, with these lines for its rule."""
    changes = {'"easy": [': f'"easy": ["{name}", '} if on_wheel else {}
    if rule:
        changes[NEW_RULE] = f'    if wedge == "{name}": {"; ".join(rule)}\n{NEW_RULE}'
    return changes


def bonus(dollars):
    return {PRIZE: f'player["money"] += {dollars}; {PRIZE}'}


def nice_move(condition=RIGHT_PLACE, action='say("Nice move!")'):
    return {MOVE: f"{MOVE}                if {condition}: {action}\n"}


def poles(count, losing_clicks="POLES + 2"):
    return {"\nPOLES = 3": f"\nPOLES = {count}", "POLES + 2": str(losing_clicks)}


def charge(for_a_hit, for_a_miss):
    return {CHARGE: f'player["money"] -= {for_a_hit} if count > 0 else {for_a_miss}'}


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Return a function that points a check at an edited copy of its script."""

    def edit(check, *changes):
        source = check.SCRIPT.read_text(encoding="utf-8")
        for old, new in [pair for change in changes for pair in change.items()]:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        monkeypatch.setattr(check, "SCRIPT", tmp_path / check.SCRIPT.name)
        check.SCRIPT.write_text(source, encoding="utf-8")

    return edit


@pytest.fixture
def report(edit, capsys):
    """Return a function that gives a check's exit status and report, after an edit."""

    def report(check, *changes):
        edit(check, *changes)
        status, text = check.main(), capsys.readouterr().out
        assert text.count("\n") <= 25 and max(map(len, text.splitlines())) <= 80
        return status, text

    return report


def verdicts(text):
    return re.findall(r"^Exercise .*: (.*)", text, re.MULTILINE)


@pytest.mark.parametrize("check", [WHEEL, POLE], ids=["wheel", "pole"])
def test_a_check_refuses_a_file_and_points_to_the_check_that_takes_one(check):
    command = [sys.executable, check.__file__, "mine.py"]
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (2, b"") and b"check_lab.py" in done.stderr


@pytest.mark.parametrize(
    ("check", "answers", "expected"),
    [
        (WHEEL, [FREE_SPIN, DOUBLE, HALF_PRICE, BONUS], ["right"] * 4),
        (POLE, [FOUR_POLES, NICE_MOVE], ["right", "right"]),
        pytest.param(
            POLE, [poles(2, 4), NICE_MOVE], ["not started", "right"], marks=slow
        ),
        pytest.param(POLE, [poles(5)], ["not started"] * 2, marks=slow),
    ],
)
def test_the_check_passes_the_answers(report, check, answers, expected):
    status, text = report(check, *answers)
    assert (status, verdicts(text)) == (0, expected), text


# Sentences that sound like the game's own, and every kind of pause.
CHAT = 'print("You win $5! Potential winnings: $9. Player 2, it is"); time.sleep(999)'
CHAT += '; ask("Press Enter. "); input(); random.randrange(9)'
POLE_CHAT = 'say("You win, or You lose? Clicks: 9"); time.sleep(999); input("> ")'


@pytest.mark.parametrize(
    ("check", "answers"),
    [
        (
            WHEEL,
            [
                wedge("FREE SPIN", CHAT, "return PLAYING"),
                wedge("DOUBLE", CHAT, 'player["money"] *= 2', "return MISSED"),
                {CHARGE: f"{CHAT}; {CHARGE} // (2 - bool(count))"},
                bonus(f"100 * (26 - len(used)); {CHAT}"),
            ],
        ),
        (POLE, [FOUR_POLES, nice_move(action=f'pause("NICE MOVE"); {POLE_CHAT}')]),
    ],
    ids=["wheel", "pole"],
)
@slow
def test_a_right_answer_may_have_its_own_sentences_and_pauses(report, check, answers):
    status, text = report(check, *answers)
    assert (status, set(verdicts(text))) == (0, {"right"}), text


OWN_BONUS = 'extra = 100 * (26 - len(used)); player["total"] += extra'
OR_ELSE = '\n                else: say("Not a nice move.")'


@pytest.mark.parametrize(
    ("check", "changes", "number"),
    [
        (WHEEL, {PRIZE: f'{PRIZE}; {OWN_BONUS}; print("Bonus:", extra)'}, 4),
        (POLE, nice_move(action='say("Nice move! Go on.")' + OR_ELSE), 2),
    ],
)
def test_an_exercise_may_be_done_another_way(
    report, monkeypatch, check, changes, number
):
    monkeypatch.setattr(check, "RULES", [])
    status, text = report(check, changes)
    assert (status, verdicts(text)[number - 1]) == (0, "right"), text


def test_the_wheel_flag_takes_a_students_wedge_in_any_case_and_does_not_run_it(edit):
    edit(WHEEL, wedge("Free Spin", 'print("Spin again!")', "return PLAYING"))
    assert "Spin again!" in WHEEL.play("1", "free spin").last_words
    assert "Spin again!" not in WHEEL.play("", "free spin").last_words


def test_any_number_of_losing_clicks_is_told_to_the_player(edit):
    edit(POLE, poles(3, 8))
    assert "fewer than 8 clicks" in POLE.play(POLE.all_up(), "").getvalue()


WRONG_ANSWERS = [
    (WHEEL, wedge("FREE SPIN"), 1, "There is no rule"),
    (WHEEL, wedge("FREE SPIN", "return"), 1, "it returned None"),
    (WHEEL, wedge("FREE SPIN", 'return "PLAYING"'), 1, "it returned 'PLAYING'"),
    (WHEEL, wedge("FREE SPIN", "return PLAYING", on_wheel=False), 1, "without it"),
    (WHEEL, wedge("FREE SPIN", 'player["money"] = 0', "return PLAYING"), 1, "0 $0"),
    (WHEEL, wedge("FREE SPIN", "return MISSED"), 1, "1 1 2"),
    (WHEEL, wedge("DOUBLE", "money *= 2"), 2, "UnboundLocalError at line"),
    (WHEEL, wedge("DOUBLE", 'player["money"] *= 2', "return"), 2, "it returned None"),
    (WHEEL, wedge("DOUBLE", 'player["money"] += 800', "return PLAYING"), 2, "2,400"),
    (WHEEL, charge(250, "250 / 2"), 3, "$675.0"),
    (WHEEL, charge(250, 0), 3, "$800 $800 $800"),
    (WHEEL, charge(125, 250), 3, "are in the phrase: $0 $800 $675 $550"),
    (WHEEL, charge(125, 125), 3, "are in the phrase: $0 $800 $675 $550"),
    (WHEEL, charge(0, 125), 3, "are in the phrase: $0 $800 $800 $800"),
    (WHEEL, bonus("100 * len(used)"), 4, "$900"),
    (WHEEL, {PRIZE: f'{PRIZE}; player["money"] += 100 * (26 - len(used))'}, 4, "$800"),
    (WHEEL, {PRIZE: f"{PRIZE}; {OWN_BONUS}"}, 4, "You win $550"),
    (POLE, poles(4), 1, "too few"),
    (POLE, poles(4, 15), 1, "too few"),
    (POLE, poles(4, 17), 1, "more clicks"),
    (POLE, poles(4, 100), 1, "more clicks"),
    (POLE, poles(4, 10**9), 1, "more clicks"),
    (POLE, nice_move("heights[int(choice) - 1] == code[0]"), 2, "clicks: []"),
    (POLE, nice_move("heights[int(choice) - 1] == TOP"), 2, "[1, 2, 5, 6]"),
    (POLE, nice_move(action='print("Nice move!")'), 2, "print()"),
    (POLE, nice_move(action='sys.stdout.write("Nice move!")'), 2, "print()"),
    (POLE, nice_move(action='show_news("Nice move!")'), 2, "[2, 3, 4"),
]


@pytest.mark.parametrize("with_rules", [False, pytest.param(True, marks=slow)])
@pytest.mark.parametrize(("check", "changes", "number", "words"), WRONG_ANSWERS)
def test_a_wrong_answer_is_explained_and_blamed_on_its_own_exercise(
    report, monkeypatch, check, changes, number, words, with_rules
):
    if not with_rules:
        monkeypatch.setattr(check, "RULES", [])
    status, text = report(check, changes)
    expected = ["not started"] * len(check.EXERCISES)
    expected[number - 1] = "wrong"
    assert (status, verdicts(text)) == (1, expected), text
    assert words in " ".join(text.split("Got:")[1].split())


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
        (WHEEL, "puzzle[place] = phrase[place]", "pass", "wherever"),
        (WHEEL, '["-" if', '["_" if', "a dash"),
        (WHEEL, "if any_hidden(letters, phrase, used):", "if True:", "none is hidden"),
        (WHEEL, PRIZE, 'players[0]["total"] += player["money"]', "only the solver"),
        (WHEEL, "return turns[1:]  #", "return turns  #", "who is out"),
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
        (POLE, "{count_right(heights, code)} of", "{POLES} of", "a hint"),
        (POLE, "choice == SECRET_KEY:", "False:", "secret key"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_each_rule_notices_when_it_is_broken(
    report, monkeypatch, check, old, new, rule
):
    [found] = [each for each in check.RULES if rule in check.in_words(each)]
    monkeypatch.setattr(check, "RULES", [found])  # The others would only take time.
    status, text = report(check, {old: new})
    assert status == 1 and text.startswith("This rule is broken")
    assert rule in text.lower() and "no error" not in text, text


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
