"""Whole games of Wheel of Fortune, typed into main()."""

import io
import re
from contextlib import redirect_stdout
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lab07_wheel as wheel


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Return a function that types lines, written with / for Enter, into main()."""
    path = tmp_path_factory.mktemp("wheel") / "phrases.txt"

    def play(keys, *flags, phrases="WE LOVE CS", wedges="400"):
        path.write_text(phrases, encoding="utf-8")
        argv = ["wheel", "--phrases", str(path), "--seed", "1", "--wheel", wedges]
        with (
            mock.patch("sys.argv", [*argv, *flags]),
            mock.patch("sys.stdin", io.StringIO(keys.replace("/", "\n") + "\n")),
            mock.patch("time.sleep", side_effect=AssertionError("a pipe never waits")),
            redirect_stdout(io.StringIO()) as output,
        ):
            wheel.main()
        return output.getvalue()

    return play


def test_spin_buy_and_solve(play):
    output = play("1/1/w/2/E/3/ we love  cs /5")
    assert "    -- ---- --\n" in output
    assert "Yes! W appears once." in output
    assert "Yes! E appears 2 times." in output
    assert "WE ---E --\n\nPotential winnings: $150\nLetters used: E W\n" in output
    assert "\nWE LOVE CS\nYou win $150!\n" in output


@pytest.mark.parametrize(
    ("keys", "wedges", "reason"),
    [
        ("/1/5", "BANKRUPT", "stops on BANKRUPT!"),
        ("/1/w/3/we hate cs/5", "400", 'Sorry, "WE HATE CS" is not the phrase'),
        ("/1/z/4/5", "400", "there is no Z"),
        ("/1/w/1", "400", "Which consonant? \n"),
        ("/1/w/2", "400", "Which vowel? \n"),
        ("/1/w/3", "400", "What is the phrase? \n"),
    ],
)
def test_bankrupt_a_wrong_guess_quit_and_end_of_input_win_nothing(
    play, keys, wedges, reason
):
    output = play(keys, wedges=wedges)
    assert reason in output
    assert "\nWE LOVE CS\nYou win nothing.\nRunning total: $0\n" in output


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("9/1/l/2/o/3", "That is not a choice."),
        ("/1/l/2/o/3", "You typed nothing. Type a number"),
        ("1//l/2/o/3", "You typed nothing. Type one consonant."),
        ("1/lv/l/2/o/3", "One letter at a time"),
        ("1/7/l/2/o/3", "That is not a letter"),
        ("1/w/l/2/o/3", "W has already been used."),
        ("1/a/l/2/o/3", "A is not a consonant."),
        ("1/l/2/y/o/3", "Y is not a vowel."),
        ("2/1/l/2/o/3", "A vowel costs $250, and you have only $200."),
        ("1/l/2//2/o/3", "No vowel, so nothing is spent."),
        ("1/l/2/o/3//3", "No guess, so nothing is lost."),
        ("1/l/2/o/3/4", "That has no letters in it."),
        ("1/l/2/o/3/v", "That is one letter."),
        ("1/l/2/o/3/ é. ", "That is one letter."),
        ("1/l/2/o/3/we love\033[D cs", "That had an arrow key"),
    ],
)
def test_a_slip_gets_its_own_message_and_costs_nothing(play, keys, message):
    output = play(f"/1/w/{keys}/we love cs", wedges="200")
    assert message in output
    assert "You win $150!" in output


@pytest.mark.parametrize(("guess", "result"), [("c", "$0!"), ("d", "nothing.")])
@pytest.mark.parametrize("phrase", ["C++", "C4"])
def test_one_letter_is_a_whole_guess_at_a_phrase_of_one_letter(
    play, phrase, guess, result
):
    output = play(f"/3/{guess}/5", phrases=phrase)
    assert f"You win {result}" in output and "That is one letter" not in output


def test_a_slip_at_the_opening_menu_is_explained(play):
    assert "That is not a choice. Type a number from 1 to 5." in play("6/5")


def test_the_rules_come_once_before_the_first_game(play):
    output = play("/4//4/5")
    assert output.startswith("Find the hidden phrase.")
    assert output.count("Find the hidden phrase.") == 1


def test_a_consonant_pays_the_wedge_times_its_count(play):
    assert "--N-N-\n\nPotential winnings: $800" in play("/1/n", phrases="BANANA")


@pytest.mark.parametrize("vowel", "ae")
def test_a_vowel_costs_the_same_however_many_there_are(play, vowel):
    assert "Potential winnings: $150" in play(f"/1/b/2/{vowel}", phrases="BANANA")


def test_exactly_the_price_buys_a_vowel(play):
    assert "Potential winnings: $0\nLetters used: A W" in play("/1/w/2/a", wedges="250")


def test_spins_are_refused_once_the_consonants_are_gone(play):
    output = play("/1/b/1/n/1/2/a", phrases="BANANA")
    assert "There are no consonants left." in output
    assert "You cannot spin" in output
    assert "\nBANANA\nYou win $950!" in output


def test_vowels_are_refused_once_they_are_gone(play):
    output = play("/1/n/2/a/2/1/b", phrases="BANANA")
    assert "There are no vowels left." in output
    assert "You cannot buy a vowel" in output
    assert "\nBANANA\nYou win $950!" in output


def test_the_total_runs_on_and_survives_a_loss(play):
    output = play("/1/w/3/we love cs" + "/1/1/w/4" + "/1/1/w/1/l/3/we love cs")
    assert re.findall(r"total: (\S+)", output) == ["$400", "$400", "$1,200"]


def test_only_the_solver_banks(play):
    output = play("/1/w/1/z/1/l/1/v/3/we love cs", "--players", "2")
    assert "\nWE LOVE CS\nPlayer 2 | You win $800!" in output
    assert "Player 1 | Running total: $0\nPlayer 2 | Running total: $800" in output


@pytest.mark.parametrize(
    ("keys", "wedges"), [("1", "BANKRUPT"), ("3/no", "400"), ("4", "400")]
)
def test_the_others_play_on_when_a_player_is_out(play, keys, wedges):
    output = play(f"/{keys}/{keys}/{keys}/5", "--players", "3", wedges=wedges)
    assert re.findall(r"Player (\d), it is", output) == ["1", "2", "3"]
    assert (
        "Player 1 | Out of this game | Total: $0\n"
        "Player 2 | This game: $0    | Total: $0\n"
    ) in output
    assert "\nWE LOVE CS\nNobody wins anything." in output


TEAMS = "--teams", " Owls,Red  Foxes , Newts"


@pytest.mark.parametrize("keys", ["1/z", "3/no"])
def test_a_miss_or_a_wrong_guess_passes_a_teams_turn_and_costs_nothing(play, keys):
    output = play(f"/1/w/{keys}/3/no/3/no/3/we love cs/5", *TEAMS, wedges="600")
    turns = re.findall("(.*), it is your turn", output)
    assert turns == ["Owls", "Owls", "Red Foxes", "Newts", "Owls"]
    assert "Owls | You win $600!" in output and "Out of" not in output
    assert "Overall winner: Owls, with $600!" in output


def test_bankrupt_takes_a_teams_money_but_not_its_total_or_its_place(play):
    with mock.patch("random.randrange", side_effect=[0, 0, 1, 1, 1, 1]):
        keys = "/1/w/3/we love cs" + "/1/3/no/3/no/1/w/1/1/1/4"
        second = play(keys, *TEAMS, wedges="600,BANKRUPT").split("5) Leave")[2]
    turns = re.findall("(.*), it is your turn", second)
    assert turns == ["Red Foxes", "Newts", "Owls", "Owls", "Red Foxes", "Newts", "Owls"]
    money = re.findall(r"Owls +\| This game: \$(\d+)", second)
    assert money == [*"000", "600", *"000"]
    assert "Owls      | Running total: $600" in second


@pytest.mark.parametrize(
    ("flags", "keys", "won"),
    [
        (TEAMS, "", "$500"),
        (TEAMS, "1/w/", "$500"),
        (TEAMS, "1/w/1/l/", "$800"),
        (["--players=2"], "", "$0"),
        ([], "1/w/", "$400"),
    ],
)
def test_only_a_team_wins_at_least_500_dollars(play, flags, keys, won):
    output = play(f"/{keys}3/we love cs/5", *flags)
    assert f"You win {won}!" in output and f"Running total: {won}\n" in output


def test_the_board_lines_up_each_teams_money_and_total(play):
    output = play("/3/we love cs//1/w", "--teams=Owls,Red Foxes,熊猫", wedges="1200")
    assert (
        "Owls      | This game: $0     | Total: $500\n"
        "Red Foxes | This game: $1,200 | Total: $0\n"
        "熊猫      | This game: $0     | Total: $0\n"
    ) in output


@pytest.mark.parametrize(
    ("keys", "wedges", "message"),
    [
        ("1", "BANKRUPT", "The wheel stops on BANKRUPT!"),
        ("1", "LOSE A TURN", "The wheel stops on LOSE A TURN!"),
        ("1/z", "400", "Sorry, there is no Z."),
        ("1/w/2/u", "400", "Sorry, there is no U."),
        ("3/we hate cs", "400", 'Sorry, "WE HATE CS" is not the phrase.'),
    ],
)
def test_a_message_that_ends_a_turn_says_whose_it_was(play, keys, wedges, message):
    assert f"\nOwls | {message}\n" in play(f"/{keys}", *TEAMS, wedges=wedges)
    assert f"\n{message}\n" in play(f"/{keys}", wedges=wedges)


def test_backing_out_of_a_vowel_keeps_the_turn(play):
    assert re.findall("(.*), it is your turn", play("/1/w/2/", *TEAMS)) == ["Owls"] * 3


def test_a_phrase_with_no_category_has_no_line_for_one(play):
    assert "Category" not in play("/4").split("5) Leave")[1].split("***")[0]


def test_a_team_that_quits_ends_the_game_for_all(play):
    output = play("/1/w/4/5", *TEAMS)
    assert output.count("Your choice (1-4)") == 2 and "Nobody wins" in output


def test_the_rules_and_the_menu_fit_a_game_of_teams(play):
    output = play("3/1", *TEAMS)
    assert "you are out" not in output and "How many players" not in output
    assert output.count("This game: $0") == 3 and "at least $500" in output


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["Owls"], "name 2 to 6 teams"),
        (["A,B,C,D,E,F,G"], "name 2 to 6 teams"),
        (["Owls,,Foxes"], "'' is not 1 to 20"),
        (["Owls," + "x" * 21], "is not 1 to 20"),
        (["Owls,\x1b[2J"], r"'\x1b[2J' is not"),
        (["Owls, OWLS"], "two teams are called 'OWLS'"),
        (["Été,E\u0301te\u0301"], "two teams are called"),
        (["Owls,Foxes", "--players", "1"], "not allowed with"),
    ],
)
def test_bad_teams_are_refused(play, capsys, flags, reason):
    with pytest.raises(SystemExit, match="2"):
        play("", "--teams", *flags)
    assert reason in capsys.readouterr().err


def test_the_game_says_once_that_the_phrases_start_to_repeat(play):
    games = play("/4/" * 6, phrases="PIE\nJAM").split("5) Leave")[1:7]
    assert ["start to repeat" in game for game in games] == [0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    "flag", ["--phrases", "--layout", "--wheel", "--category", "--seed", "--what"]
)
def test_a_message_spells_out_the_control_codes_in_a_flag(play, capsys, flag):
    with pytest.raises(SystemExit) as leaving:
        play("", flag + "=x\x1b[31m")
    message = capsys.readouterr().err + str(leaving.value)
    assert r"x\x1b[31m" in message and "\x1b" not in message


WIN = "1/1/w/3/we love cs/"


@pytest.mark.parametrize("leaving", ["5", "1", "3"], ids=["menu", "in game", "at end"])
@pytest.mark.parametrize(
    ("keys", "players", "verdicts"),
    [
        ("1/4/" + WIN[2:], "2", ["Overall winner: Player 2, with $400!"]),
        (WIN * 2, "3", ["Overall winners, tied: Player 1 and Player 2, with $400!"]),
        ("1/4/4/", "2", []),
        (WIN, "1", []),
    ],
)
def test_leaving_names_the_overall_winner(play, keys, players, verdicts, leaving):
    output = play(keys + leaving, "--players", players)
    assert re.findall("Overall.*", output) == verdicts
    assert output.count("The phrase was") == len(re.findall(r"5\)\? 1", output))


@pytest.mark.parametrize(
    "leaving", ["4/5", "4", "3"], ids=["menu", "at end", "in game"]
)
def test_the_leader_is_still_named_after_a_game_with_fewer_players(play, leaving):
    output = play("1/4/" + WIN[2:] + "3/1/1/" + leaving, "--players", "2")
    ending = output.split("Nobody wins anything.")[1]
    assert "Player 2 | Running total: $400" in ending
    assert "Overall winner: Player 2, with $400!" in ending


def test_three_players_after_a_solo_game_start_with_player_1(play):
    assert re.findall(r"Player (\d), it is", play("/4/3/3/1")) == ["1"]


def test_lose_a_turn_only_passes_the_turn(play):
    output = play("/1/1", "--players", "2", wedges="LOSE A TURN")
    assert re.findall(r"Player (\d), it is", output) == ["1", "2", "1"]


def test_the_menu_changes_each_setting(play):
    output = play("2/3/3/2/4/2/1", phrases="[Food]\nPIE\n[Place]\nROME")
    assert "2) Category: PLACE\n  3) Players:  2\n  4) Wheel:    hard\n" in output
    assert "\nCategory: PLACE\n" in output
    assert "\nROME\nNobody wins" in output


GLOSSARY = (
    "Term,Definition\n"
    "Loop,Lines that run again and again until a test on some of the variables fails\n"
    "List,Values kept in order\n"
    "Stub,A function with no work in it yet\n"
)


def test_the_category_menu_leaves_out_definitions(play):
    output = play("2/2", phrases=GLOSSARY + "If,Keyword\nFor,Keyword")
    assert "  1) All                    2) KEYWORD\nCategory (1-2)? " in output
    assert "VALUES" not in output


def test_a_definition_is_still_a_category_and_is_wrapped_between_words(play):
    definition = GLOSSARY.splitlines()[1].removeprefix("Loop,")
    output = play("/4", "--category", definition, phrases=GLOSSARY)
    assert "SOME OF THE VARIABLES\nFAILS\n" in output and "\nLOOP\n" in output


def test_long_categories_are_listed_one_to_a_line(play):
    name = "THINGS THAT ARE FOUND IN A KITCHEN"
    output = play("2/1", phrases=f"[{name}]\nPAN\nPOT\n[Place]\nROME")
    assert f"  1) All\n  2) PLACE\n  3) {name}\n" in output


def test_the_category_flag_ignores_case(play):
    output = play("/4//4", "--category", "food", phrases="[Food]\nPIE\n[Place]\nROME")
    assert output.count("\nPIE\n") == 2


def test_a_category_in_another_alphabet_is_one_category_in_any_case(play):
    phrases = "[Еда]\nPIE\n[ЕДА]\nJAM\n[Place]\nROME"
    output = play("/4//4", "--category", "еда", phrases=phrases)
    assert output.count("\nCategory: Еда\n") == 2 and "\nJAM\n" in output


def test_a_hyphen_does_not_look_like_a_hidden_letter(play):
    output = play("/1/y/2/o", phrases="YO-YO")
    assert "    --~--\n    (~ is a hyphen)" in output
    assert "\nYO-YO\nYou win $550!" in output


def test_the_result_has_a_long_phrase_on_one_line(play):
    phrase = "ROW YOUR BOAT " * 12 + "GENTLY"
    assert f"\n{phrase}\n" in play("/4", phrases=phrase)


def test_a_seed_gives_the_same_games_in_every_release(play):
    output = play("1/1/t/1/n/4/" * 2 + "5", phrases="TENS\nNETS\nNEST", wedges="easy")
    assert re.findall(r"stops on \$(.*)\.", output) == ["400", "400", "500", "250"]
    assert re.findall("phrase was:\n(.*)", output) == ["TENS", "NETS"]


def test_the_seed_decides_the_phrases_and_spins(play):
    def game(seed):
        keys = "/1/t/1/n/4" * 3
        return play(keys, "--seed", seed, phrases="AB\nCD\nEF", wedges="easy")

    assert game("7") == game("7") != game("8")


@pytest.mark.parametrize("wedges", ["", "medium", "400,", "0", "1,000", "100000"])
def test_a_bad_wheel_is_refused(play, wedges):
    with pytest.raises(SystemExit, match="is not easy, hard or a wedge"):
        play("", wedges=wedges)


@pytest.mark.parametrize(
    ("wedges", "noted"), [("2,500", True), ("400,$12,500", True), ("200,500", False)]
)
def test_a_wedge_that_may_have_a_thousands_comma_is_queried(
    play, capsys, wedges, noted
):
    assert "The wheel stops on $" in play("/1", wedges=wedges)
    assert ("2,500 as two wedges" in capsys.readouterr().err) == noted


def test_a_wedge_without_a_rule_says_so_and_costs_nothing(play, monkeypatch):
    monkeypatch.setitem(wheel.WHEELS, "easy", ["PRIZE"])
    output = play("/1/1/1/1", wedges="easy")
    assert output.count("There is no rule for PRIZE yet.") == 4


def test_an_unknown_category_lists_the_real_ones(play):
    with pytest.raises(SystemExit, match="No category 'Pets'.*FOOD, PLACE"):
        play("", "--category", "Pets", phrases="[Food]\nPIE\n[Place]\nROME")


PHRASE = "CAFÉ NO. 9 IS OPEN"
LETTER = st.sampled_from("cfnspaeioétzu")
TYPED = st.one_of(
    LETTER.map("1/{}".format),
    LETTER.map("2/{}".format),
    st.sampled_from(["", "3/cafe no 9 is open", "3/x", "4"]),
    st.text(max_size=4),
)


@given(st.lists(TYPED, min_size=10, max_size=40))
def test_any_typing_keeps_the_money_and_the_puzzle_consistent(play, typed):
    # The opening menu is skipped, so that stray typing cannot change the wheel.
    with mock.patch.object(wheel, "ask_to_play", side_effect=[True, False]):
        output = play("/".join(typed), phrases=PHRASE)
    board = r"^    (.*)\n\nPotential winnings: \$(.*)\nLetters used: (.*)"
    boards = re.findall(board, output, re.MULTILINE)
    assert boards
    bare = PHRASE.replace("É", "E")
    for puzzle, money, letters in boards:
        used = set(letters) & set(wheel.LETTERS)
        earned = sum(400 * bare.count(letter) for letter in used - set("AEIOU"))
        assert int(money.replace(",", "")) == earned - 250 * len(used & set("AEIOU"))
        assert "-" not in money
        for shown, char, letter in zip(puzzle, PHRASE, bare, strict=True):
            assert shown == ("-" if letter.isalpha() and letter not in used else char)
    result = rf"\n{PHRASE}\nYou win (?:nothing\.|\$(.*)!)\nRunning total: \$(.*)"
    [(won, total)] = re.findall(result, output)
    assert total == (won or "0")
    assert "\033" not in output
