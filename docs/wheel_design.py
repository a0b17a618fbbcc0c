"""Wheel of Fortune, week one: a top-down design that runs.

main() is finished. Every function that it calls is a stub: it has its parameters, a
comment on its job, a print to show that it was called, and a sample return value.
Run this file to watch one game go by. In week two, fill in the stubs one at a time;
main() need not change. lab07_wheel.py is the result.
"""

MAX_PLAYERS = 3
SPIN, BUY, SOLVE, QUIT = 1, 2, 3, 4

# These stand in for a player, who plays one game and makes three choices in it.
SAMPLE_ANSWERS = [True, False]
SAMPLE_CHOICES = [SPIN, BUY, SOLVE]


def main() -> None:
    """Play Wheel of Fortune until the players leave."""
    settings, phrases = set_up()
    played: list[str] = []  # The phrases of the games so far.
    order: list[int] = []  # The players, numbered from 0, in their starting order.
    totals = [0] * MAX_PLAYERS
    print_rules()
    while ask_to_play(settings, phrases):
        phrase = pick_phrase(phrases, settings["category"], played)
        puzzle = hide_letters(phrase)  # "WE LOVE CS" starts as list("-- ---- --").
        used: list[str] = []
        order = next_order(order, int(settings["players"]))
        turns = order.copy()  # Who is still in this game; the first is playing.
        winnings = [0] * len(order)
        wheel = make_wheel(settings["wheel"], len(order))
        prepare_for_ctrl_c(phrase, winnings, totals)  # It counts as quitting.
        while turns and not is_solved(puzzle, phrase):
            player = turns[0]
            money = winnings[player]
            print_board(phrases[phrase], phrase, puzzle, used, turns, winnings)
            choice = ask_number("Your choice", QUIT)
            if choice == SPIN:
                winnings[player] += spin(wheel, phrase, puzzle, used, turns, money)
            elif choice == BUY:
                winnings[player] -= buy_vowel(phrase, puzzle, used, turns, money)
            elif choice == SOLVE:
                guess_phrase(phrase, puzzle, turns)
            else:
                knock_out(turns)
        if is_solved(puzzle, phrase):
            totals[player] += winnings[player]  # Only the solver keeps anything.
        print_result(phrase, turns, winnings, totals)
        prepare_for_ctrl_c("", winnings, totals)  # No phrase is left to reveal.
    print_goodbye(len(order), totals)


def set_up() -> tuple[dict[str, str], dict[str, str]]:
    """Return the settings, and each phrase in the phrase file with its category."""
    print("set_up")
    settings = {"category": "All", "players": "1", "wheel": "easy"}
    return settings, {"WE LOVE CS": "SAYING"}


def print_rules() -> None:
    """Print how to play."""
    print("print_rules")


def ask_to_play(settings: dict[str, str], phrases: dict[str, str]) -> bool:
    """Let the players change the settings. Return True to play and False to leave."""
    print("ask_to_play")
    return SAMPLE_ANSWERS.pop(0)


def pick_phrase(phrases: dict[str, str], category: str, played: list[str]) -> str:
    """Return a random phrase of the category, and add it to those played."""
    print("  pick_phrase from", category)
    return "WE LOVE CS"


def hide_letters(phrase: str) -> list[str]:
    """Return the puzzle for a phrase: its characters, with a dash for each letter."""
    print("  hide_letters of", phrase)
    return list("-- ---- --")


def next_order(order: list[int], players: int) -> list[int]:
    """Return the order for a new game, so that the players take turns to go first."""
    print("  next_order")
    return [0]


def make_wheel(name: str, players: int) -> list[str]:
    """Return the wedges of the wheel with this name."""
    print("  make_wheel", name)
    return ["400", "BANKRUPT"]


def prepare_for_ctrl_c(phrase: str, winnings: list[int], totals: list[int]) -> None:
    """Note what to show if the players leave with Ctrl-C."""
    print("  prepare_for_ctrl_c")


def is_solved(puzzle: list[str], phrase: str) -> bool:
    """Return True if no letter is still hidden."""
    print("  is_solved")
    return SAMPLE_CHOICES == []


def print_board(
    category: str,
    phrase: str,
    puzzle: list[str],
    used: list[str],
    turns: list[int],
    winnings: list[int],
) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    print("    print_board with", "".join(puzzle), "and winnings", winnings)


def ask_number(question: str, highest: int) -> int:
    """Return a number from 1 to highest, asking until the player gives one."""
    print("    ask_number up to", highest)
    return SAMPLE_CHOICES.pop(0)


def spin(
    wheel: list[str],
    phrase: str,
    puzzle: list[str],
    used: list[str],
    turns: list[int],
    money: int,
) -> int:
    """Spin the wheel and, on cash, play a consonant. Return the dollars gained."""
    print("    spin")
    return 400


def buy_vowel(
    phrase: str, puzzle: list[str], used: list[str], turns: list[int], money: int
) -> int:
    """Sell a vowel, if one is left and the player can pay. Return the dollars spent."""
    print("    buy_vowel")
    return 250


def guess_phrase(phrase: str, puzzle: list[str], turns: list[int]) -> None:
    """Take a guess at the phrase: fill in the puzzle, or knock the player out."""
    print("    guess_phrase")


def knock_out(turns: list[int]) -> None:
    """Put the player out of this game."""
    print("    knock_out")


def print_result(
    phrase: str, turns: list[int], winnings: list[int], totals: list[int]
) -> None:
    """Print the phrase, the money won and the running totals."""
    print("  print_result with", phrase, "and winnings", winnings)


def print_goodbye(players: int, totals: list[int]) -> None:
    """Thank the players and, if there are several, name the overall winner."""
    print("print_goodbye with totals", totals)


if __name__ == "__main__":
    main()
