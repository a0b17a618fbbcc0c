"""Reading phrase files, as teachers type them and spreadsheets save them."""

import csv
import io
import re
import shlex
from argparse import ArgumentTypeError
from collections import Counter
from contextlib import redirect_stderr
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lab07_wheel as wheel

PHRASES = {
    "PARIS, FRANCE": "CITY",
    "NEW DELHI": "CITY",
    "BUENOS AIRES": "CITY",
    "CAT'S CRADLE": "GAME",
    "TIC-TAC-TOE": "GAME",
    "SNAKES & LADDERS": "GAME",
}


def table(row, top=""):
    """Return the phrases as text: p is the phrase, c its category, n its number."""
    rows = enumerate(PHRASES.items(), start=1)
    return top + "".join(row.format(p=p, c=c, n=n) + "\n" for n, (p, c) in rows)


CLEAR = {  # Each of these is read with no question.
    "headings": table("[{c}]\n{p}", "# My list\n\n"),
    "headings with comments": table("[{c}]  # week {n}\n{p}"),
    "headings from a spreadsheet": table('"[{c}]",\n"{p}",'),
    "numbered list": table("[{c}]\n{n}. {p}"),
    "word processor": table(" [{c}] \n\n• {p}\xa0").lower().replace("'", "’"),
    "repeats": table("[{c}]\n{p}\n{p}!\n{p}"),
    "bare commas": table("{c},{p}"),
    "bare commas, phrase first": table("{p},{c}"),
    "semicolons": table("{c};{p};", "sep=;\n"),
    "tabs": table("{p}\t{c}"),
    "Markdown": table("| {c} | {p} |", "| Topic | Answer |\n|---|---|\n"),
    "colon headings": table("{c}: \n- {p}"),
    "colon headings from a spreadsheet": table('"{c}:",\n"{p}",'),
    "labelled headings": table("Category: {c}\n{p}"),
    "topics from a spreadsheet": table('"Topic: {c}",\n"{p}",'),
    "list with a title": table("[{c}]\n{p}", "Phrases\n"),
    "header over dashes": table("{p} - {c}", "Word - Topic\n"),
    "header over colons": table("{c}: {p}", "Category: Phrase\n"),
    "header over brackets": table("{p} ({c})", "Word (Hint)\n"),
    "title with a colon": table("{c},{p}", "Our puzzles:\n"),
    "clues that end in a colon": table("{p};{c}:"),
    "code fence": table("{c},{p}", "```csv\n") + "```",
    "header": table('"{c}","{p}"', '"Category","Phrase"\n'),
    "header in German": table("{c};{p}", "Kategorie;Rätsel\n"),
    "title and header": table("{c},{p}", "Term 1, week 2\n,\nCategory,Puzzle\n"),
    "empty rows": table("{c},{p}\n,\n  "),
    "hints": table("{c};{p};a long hint about number {n}", "Category;Puzzle;Hint\n"),
    "untidy category": table("{c};{p}").replace("CITY", " ｃity. ", 1),
    "plural header": table("{p},{c}", "Words,Categories\n"),
    "header in French": table("{p};{c}", "Mots;Thème\n"),
    "header in Italian": table("{c};{p}", "Tema;Parola\n"),
    "header with a number sign": table("{n}\t{c}\t{p}", "#\tClue\tWord\n"),
    "comment like a header": table("[{c}]\n{p}", "# word, hint\n"),
    "spaces and a last separator": table("{c}; {p}; "),
    "the same, phrase first": table("{p}; {c}; "),
    "line break after a colon": table('"{c}:\n",{p}', "Topic,Word\n"),
    "line break in a cell": table('{c},"{p}"').replace("NEW ", "NEW\n"),
}
DOUBTFUL = {  # Each of these gets a question, and some answer is right.
    "spaces after commas": table('{c}, "{p}"'),
    "spaces after commas, with ids": table("{n}, 2024-01-0{n}, {c}, {p}"),
    "Markdown with unknown names": table("| {c} | {p} |", "| A | B |\n|:--|--:|\n"),
    "Markdown with ids": table("| {n} | {p} | {c} |", "| A | B | C |\n|--|--|--|\n"),
    "Markdown among prose": table("|{c}|{p}|", "Some\nnotes\nfirst\n\n|A|B|\n|--|--|\n")
    + "\nLearn them well",
    "two Markdown tables": table("|{c}|{p}|", "|A|B|\n|--|--|\n").replace(
        "|GAME|", "\n## More\n|A|B|\n|--|--|\n|GAME|", 1
    ),
    "a rule under every row": table("|{c}|{p}|\n|--|--|", "|A|B|\n|--|--|\n"),
    "header partly known": table("{c};{p}", "Category;What to guess\n"),
    "header unknown": table("{c};{p}", "Sort;What to guess\n"),
    "title alone": table("{p}\t{c}", "Our puzzles\t\n"),
    "title and unknown header": table("{p};{c}", "Week 3;\nWhat;Sort\n"),
    "ids and dates": table('P00{n},"Jan {n}, 2024",{c},"{p}"'),
    "constant column": table("checked;{c};{p}"),
    "ids and prices": table("{n},{n}00,{c},{p}").replace("200", "2000"),
    "notes on a few rows": table('"{p}",{c},,').replace("GAME,", "GAME,easy", 1),
    "brackets": table("{p} ({c})"),
    "unbreakable spaces": table("{p}\xa0–\xa0{c}"),
    "colons under labelled headings": table("Category: Mixed\n{p}: {c}"),
    "a category to a column": 'City,Game\n"Paris, France",Cat\'s cradle\n'
    "New Delhi,Tic-tac-toe\nBuenos Aires,Snakes & ladders",
}


class Terminal(io.StringIO):
    def isatty(self):
        return True


def read(text, layout=None, answers=None):
    """Return text's phrases and the report. With no answers, nobody can be asked."""
    lines = text.splitlines()
    if layout:
        return wheel.parse_phrases(lines, wheel.read_layout(layout))
    with mock.patch("sys.stdin", Terminal(answers) if answers else io.StringIO()):
        return wheel.parse_phrases(lines, *wheel.find_layout("f.txt", lines))


def parse(text, layout=None, answers=None):
    return read(text, layout, answers)[0]


def every_answer(text):
    """Yield the phrases that each run of answers gives, and the tip that follows it."""
    runs = [[]]

    def choose(_, options):
        if not ahead:
            runs.extend([*given, number] for number in range(1, len(options)))
        given.append(ahead.pop(0) if ahead else 0)
        return options[given[-1]]

    while runs:
        ahead, given = runs.pop(), []
        with (
            mock.patch.object(wheel, "choose", choose),
            redirect_stderr(io.StringIO()) as said,
        ):
            phrases = parse(text, answers="unused")
        assert given, "there was no question"
        yield phrases, said.getvalue().splitlines()[-1]


def choices(text):
    return [phrases for phrases, _ in every_answer(text)]


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "phrases.txt"
        path.write_bytes(data)
        return parse("\n".join(wheel.read_lines(path)))

    return load


@pytest.mark.parametrize("shape", CLEAR)
def test_every_clear_shape_gives_the_same_phrases(load, shape):
    for start, end in [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")]:
        assert load((start + CLEAR[shape].replace("\n", end)).encode()) == PHRASES


@pytest.mark.parametrize("shape", DOUBTFUL)
def test_a_doubtful_shape_has_a_right_answer_and_each_tip_gives_the_same_again(shape):
    answers = list(every_answer(DOUBTFUL[shape]))
    assert PHRASES in [phrases for phrases, _ in answers]
    for phrases, tip in answers:
        lines = DOUBTFUL[shape].splitlines()
        for number in map(int, re.findall(r"line (\d+)", tip)):
            lines[number - 1] = "# " + lines[number - 1]
        layout = shlex.split(tip.split("--layout")[1])[0]
        assert parse("\n".join(lines), layout) == phrases, tip


def test_the_question_shows_a_real_line_under_each_reading(capsys):
    assert parse("Peru - Lima\nChad - N'Djamena", answers="3\n1\n") == {
        "LIMA": "PERU",
        "N'DJAMENA": "CHAD",
    }
    assert capsys.readouterr().err == (
        "f.txt can be read in more than one way. Line 1 is: Peru - Lima\n"
        "  1) Guess all of it: PERU - LIMA\n"
        "  2) Guess PERU, with the clue LIMA\n"
        "  3) Guess LIMA, with the clue PERU\n"
        "Which way (1-3)? 3\n"
        "Line 1 may be a header or a title. The phrases start at:\n"
        "  1) Line 1: Peru - Lima\n"
        "  2) Line 2: Chad - N'Djamena\n"
        "Which (1-2)? 1\n"
        "To skip this next time, add --layout 'category - phrase'\n"
    )


def test_a_wide_table_asks_for_the_puzzle_and_then_for_its_clue(capsys):
    text = "chien,dog,Hund,noun\nchat,cat,Katze,noun"
    assert parse(text, answers="4\n3\n") == {"HUND": "NOUN", "KATZE": "NOUN"}
    said = capsys.readouterr().err
    assert "Which way (1-6)?" in said and "4) Guess HUND, with no clue" in said


@pytest.mark.parametrize("answers", ["2\n2\n", "3\n2\n"])
def test_either_language_can_be_played_without_its_header(answers):
    phrases = parse("French,English\nchien,dog\nchat,cat", answers=answers)
    assert list(phrases) == (["CHIEN", "CHAT"] if answers[0] == "2" else ["DOG", "CAT"])


def test_the_line_on_show_tells_the_columns_apart():
    assert {"TAXI": "TAXI", "DOG": "CHIEN"} in choices("taxi,taxi\nchien,dog")
    assert {"JAWS": "A FILM"} in choices("1984,A novel\nJaws,A film")


def test_the_question_sends_no_control_codes_and_shortens_a_long_line(capsys):
    parse("a\a\x9b" + "b" * 900 + " = c\nd = e", answers="2\n1\n")
    said = capsys.readouterr().err
    assert said.replace("\n", "").isprintable() and len(said) < 700


@pytest.mark.parametrize(
    "lines",
    [
        ["20,000 LEAGUES UNDER THE SEA"],
        ["ITS", "IT'S", "RESUME", "RÉSUMÉ", "H₂O", "H2O"],
        ["I CAME; I SAW", "WE'RE #1", '"HI" SAID "BOB"', "A,B"],
        ["IT'S UP", "DON'T GO"],
        ["¿QUÉ?", "¿CÓMO?"],
        ["YO-YO", "T-SHIRT", "PIE", "JAM"],
        ["TEA चाय पानी", "WATER पानी"],
    ],
)
def test_a_list_with_no_symbols_in_most_lines_needs_no_question(lines):
    assert parse("\n".join(lines)) == dict.fromkeys(lines, "")


@pytest.mark.parametrize(
    "lines",
    [
        ["HELLO, WORLD", "LIVE, LAUGH, LOVE", "NO MORE, NO LESS"],
        ["PI IS 3,14", "1,2,3 GO", "$1,000,000 BABY"],
        ["1,5 LITRES", "1,5 METRES", "1,2 VOLTS", "1,8 KILOS"],
        ["FALL OF ROME, 476 AD", "IDES OF MARCH, 44 BC", "THE MOON, 1969."],
        ["AUSTIN, TEXAS", "DALLAS, TEXAS", "WACO, TEXAS", "EL PASO, TEXAS"],
    ],
)
def test_lines_with_punctuation_in_common_can_be_kept_whole(lines):
    assert dict.fromkeys(lines, "") in choices("\n".join(lines))
    assert dict.fromkeys(lines, "") in choices("\n".join(["Words", *lines]))


def test_rows_that_all_end_in_a_colon_are_not_taken_for_headings():
    assert parse(table("{p} - {c}:"), answers="2\n") == PHRASES


def test_a_stray_quotation_mark_does_not_stop_lines_being_kept_whole():
    assert list(parse('"OH, NO\nAH, YES', answers="1\n")) == ['"OH, NO', "AH, YES"]


@pytest.mark.parametrize(
    "text",
    [
        "Capital,Lisbon\nFood,Pie\nFood,Jam\nFood,Tea",  # Line 1 may be a header.
        "Food,Pie\nFood,Pie\nPet,Cat\nPet,Cat",  # Both columns repeat.
        "Food,Pie,hot\nFood,Jam,red\nFood,Tea,wet",  # There are three.
        "[Towns]\nWaco;Texas\nAustin;Texas",  # It has categories already.
        "Food\tPie",  # One line cannot repeat.
        "Food - Pie\nFood - Jam\nFood - Tea",  # A spreadsheet saves no dashes.
        "\n".join(f"Word {n // 2},Synonym {n}" for n in range(100)),  # Many values.
    ],
)
def test_a_repeating_column_is_not_always_enough(text):
    with pytest.raises(ValueError, match="more than one way"):
        parse(text)


def test_symbols_count_wherever_they_are_in_a_long_file():
    lines = [f"Word {n}" + " = clue" * (n > 1200) + "\n" for n in range(3990)]
    with pytest.raises(ValueError, match="--layout 'phrase = category'"):
        parse("\n".join(lines))


@pytest.mark.parametrize("word", ["Solution", "Answer", "Term", "Text"])
def test_a_list_keeps_a_first_word_that_only_a_table_would_take_for_a_name(word):
    assert list(parse(f"{word}\nMixture")) == [word.upper(), "MIXTURE"]


@pytest.mark.parametrize("title", ["Word", "Words", "Phrases", "Answers", "Palabras"])
def test_a_list_loses_its_title_and_says_so(title):
    assert read(f"{title}\nMixture") == (
        {"MIXTURE": ""},
        "1 phrase. Skipped line 1 (title or header).",
    )


@pytest.mark.parametrize(
    "text",
    [
        "id,phrase\n1,OH, NO\n2,YES",
        "1, OH, NO\n2, YES\n3, YES",
        "| Word |\n|---|\n| OH, NO |\n| YES |",
        'Word,Notes\n"OH, NO",\nYES,\nYES,again',
    ],
)
def test_a_table_needs_no_categories(text):
    assert {"OH, NO": "", "YES": ""} in choices(text)


def test_a_spreadsheet_of_one_column_is_a_list():
    assert parse('Phrase\n"OH, NO"\n"AH, YES"') == {"OH, NO": "", "AH, YES": ""}


@pytest.mark.parametrize(
    ("rows", "phrase", "category"),
    [
        ("20,000 Leagues,Book\n1,001 Nights,Book", "20,000 LEAGUES", "BOOK"),
        ("Topic,Word\nUnit 1,3 blind mice", "3 BLIND MICE", "UNIT 1"),
        ("Question,Answer\nIn 1066, who?,William", "WILLIAM", "IN 1066, WHO?"),
        ("Wk 1,12 Men\nWk 1,Pie\nWk 2,3 Mice\nWk 2,Soup", "12 MEN", "WK 1"),
        ("Question,Option A,Correct Answer\nRings?,Venus,Saturn", "SATURN", "RINGS?"),
        ("Apps,Word\nApps,Spreadsheet\nApps,Mail\nFood,Apple pie", "WORD", "APPS"),
        ("Word,Hint\nfox,red\ncat\ndog\nhen", "FOX", "RED"),
    ],
)
def test_the_first_phrase_of_a_tricky_but_clear_table(rows, phrase, category):
    assert next(iter(parse(rows).items())) == (phrase, category)


@pytest.mark.parametrize(
    ("rows", "phrase", "category"),
    [
        ("Phrase,GOOD LUCK\nThing,RED BALL\nThing,OLD HAT", "GOOD LUCK", "PHRASE"),
        ("Top 1,000,Apple pie\nFood,Jam tart\nFood,Tea", "APPLE PIE", "TOP 1,000"),
        ("War, Hastings, 1066\nWar, Waterloo, 1815", "HASTINGS, 1066", "WAR"),
        ("Phrase, Year\nMoon landing, 1969\nGreat fire, 1666", "MOON LANDING", ""),
        ("Word,Notes\nloop,It goes round\nlist,In order", "LOOP", "IT GOES ROUND"),
        ("2,101 Dalmatians\n1,Pie\n3,12 Monkeys\n4,Soup", "101 DALMATIANS", ""),
        ("Apollo 13,2\nPie,1\nSoup,1\nCatch 22,2", "APOLLO 13", ""),
        ("Question,Who is it?\nFood,Pie\nFood,Jam", "WHO IS IT?", "QUESTION"),
        ("Hint,Sort,\nred, sly,Fox,\ntall,Elk,", "FOX", "RED, SLY"),
        ("St. Paul: cold, wet\nSt. Kitts: hot, wet", "ST. PAUL", "COLD, WET"),
    ],
)
def test_the_first_phrase_of_a_tricky_table_is_on_offer(rows, phrase, category):
    assert (phrase, category) in [next(iter(each.items())) for each in choices(rows)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("cell", ["#include", "#include <math.h>", "#1 hit"])
def test_a_row_may_start_with_a_hash_but_a_comment_is_still_one(separator, cell):
    text = f"Term,Definition\n{cell},a thing\n# Week 2,loops\n#Week 3, lists\n#Unit,,"
    assert parse(text.replace(",", separator)) == {cell.upper(): "A THING"}


@pytest.mark.parametrize(
    "text",
    [
        "Word, Definition\nloop, it repeats\nlist, values in order, by position",
        "Question;Answer\nWho?;Bo\nIn 1066;who won?;William",
    ],
)
def test_a_separator_that_may_be_part_of_a_clue_is_asked_about(text):
    for answers in None, "2\n":
        with pytest.raises(
            ValueError, match="line 3 has more cells.*--layout"
        ) as error:
            parse(text, answers=answers)
    layout = shlex.split(str(error.value).split("--layout")[1])[0]
    assert parse(text, answers="1\n") == parse(text, layout)


def test_a_label_is_a_heading_only_on_a_line_of_its_own():
    assert parse("Category: Phrase\nBreak a leg") == {"BREAK A LEG": "PHRASE"}
    assert parse("Theme: Jaws", "category: phrase") == {"JAWS": "THEME"}
    assert parse("Topic: sea,Eel", "category,phrase") == {"EEL": "TOPIC: SEA"}
    assert parse("Category: Fish\nEel: long", "phrase: skip") == {"EEL": "FISH"}


@pytest.mark.parametrize(
    ("row", "layout"),
    [
        ("| {p} | {c} |", "phrase|category"),
        ("| {p} | {c}", "phrase|category"),
        ("| {n} | {p} | {c} |", "skip|phrase|category"),
        ("| {p} | {c} |", "skip|phrase|category"),
        ("| {p} | {c} |", "skip|phrase|category|skip"),
    ],
)
def test_a_layout_needs_no_skip_for_a_markdown_bar_but_may_have_one(row, layout):
    assert parse(table(row), layout) == PHRASES


def test_case_spacing_and_a_closing_mark_make_no_new_phrase():
    assert list(parse("Ice cream\nICECREAM.\nice  cream?!")) == ["ICE CREAM"]


@pytest.mark.parametrize(
    ("layout", "row", "top"),
    [
        ("skip,phrase,category", "{n},{p},{c}", "My list\nNo.,Word,Level\n"),
        ("Phrase, Category", '"{p}",{c}', ""),
        ("category\\tphrase", "{c}\t{p}", "Answer\tQuestion\n"),
        ("phrase - category", "{n}. {p} – {c}", ""),
        ("category = phrase", "{c}={p}", "# Week 3\n"),
        ("Word,Hint", '"{p}",{c}', ""),
        ("phrase (category)", "{p} ({c})", ""),
        ("phrase;skip", "[{c}]\n{p};a note", ""),
    ],
)
def test_a_layout_names_the_columns(layout, row, top):
    assert parse(table(row, top), layout) == PHRASES


COLUMNS = """City,Game
"Paris, France",Cat's cradle
New Delhi,Tic-tac-toe
Buenos Aires,Snakes & ladders
"""


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        "Week 3,\n,\n" + COLUMNS,
        COLUMNS.replace("New Delhi,", "New Delhi,\n,"),
        COLUMNS.replace(",", ";").replace("; ", ", ").replace('"', ""),
        COLUMNS.replace('"', ""),
        COLUMNS + "new delhi!,1984",
        "#," + COLUMNS.strip().replace("\n", "\n7,"),
    ],
    ids=["clean", "title", "gaps", "semicolons", "unquoted", "repeat", "numbered"],
)
def test_the_layout_of_columns_reads_down_each_column_in_turn(text):
    assert list(parse(text, "Columns").items()) == list(PHRASES.items())


def test_a_single_column_may_be_named_by_a_heading():
    assert parse("Birds:\nwren\nheron", "columns") == {
        "WREN": "BIRDS",
        "HERON": "BIRDS",
    }


def test_the_layout_of_columns_reports_what_it_skipped():
    assert read("Week 3\nFood\tYear\nPie\t1984\npie\nJam", "columns")[1] == (
        "2 phrases. Skipped 2 lines, starting at line 1 (title or header). "
        "Skipped line 3 (in part: no phrase with a letter from A to Z). "
        "Skipped line 4 (in part: repeated)."
    )
    with pytest.raises(ValueError, match="only a header"):
        read("Food,Place", "columns")


@pytest.mark.parametrize(
    "text",
    [
        "Birds,Tools\nwren,saw\nheron,drill",
        "Birds, Tools\nwren, saw\nheron, drill",
        "Birds,Tools\nwren,saw\nheron,\nfinch,\nstork,",
    ],
)
def test_a_category_to_a_column_is_on_offer(text):
    assert parse(text, "columns") in choices(text)


def test_a_layout_keeps_a_first_line_that_only_looks_like_a_header():
    assert list(parse("Word\nExcel", "phrase")) == ["WORD", "EXCEL"]
    assert parse("Hint: Look up", "category: phrase") == {"LOOK UP": "HINT"}


def test_a_layout_that_fits_no_line_is_refused():
    with pytest.raises(ValueError, match="no line has the 2 columns"):
        parse("Pie\nJam", "phrase - category")


def test_the_report_names_the_first_of_the_lines_skipped_for_one_reason():
    text = "My list\nWeek 3:\nWord,Category\npie,food\ncat,pet"
    assert "Skipped 2 lines, starting at line 1 (title or header)." in read(text)[1]


def test_the_report_counts_every_skipped_line_and_gives_the_reason():
    text = "# Mine\nWeek 3,\nTopic,Word\nFood,Pie\n\nFood,pie\nYear,1984\nFood,PIE!"
    assert read(text)[1] == (
        "1 phrase. Skipped line 1 (comment or no words). "
        "Skipped 2 lines, starting at line 2 (title or header). "
        "Skipped 2 lines, starting at line 6 (repeated). "
        "Skipped line 7 (no phrase with a letter from A to Z)."
    )


def test_the_report_owns_up_to_a_row_that_does_not_fit():
    assert "line 2 (too few columns)" in read("Food: Pie\nPanda", "category: phrase")[1]


@pytest.mark.parametrize(
    "mark", ["---", " ⇒ ", " => ", "=", " / ", " :: ", " — ", " -- ", "___", "||"]
)
def test_any_shared_run_of_symbols_can_split_the_lines(mark):
    text = "[Mixed]\nT-shirt{0}it's worn, often\nIgloo{0}it's cold (very)\nOdd one"
    assert {
        "T-SHIRT": "IT'S WORN, OFTEN",
        "IGLOO": "IT'S COLD (VERY)",
        "ODD ONE": "MIXED",
    } in choices(text.format(mark))


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("cell", ['"HI" SAID BO', '"HI" OR "BYE"', '"OH, NO" SAID BO'])
@pytest.mark.parametrize("row", ["{p}{s}Quote", "Quote{s}{p}"])
def test_a_cell_may_begin_with_a_quoted_word(separator, cell, row):
    layout = row.format(p="phrase", s=separator).replace("Quote", "category")
    assert parse(row.format(p=cell, s=separator), layout) == {cell: "QUOTE"}


@given(st.lists(st.text('a ,;"', max_size=6), min_size=2, max_size=4))
def test_cells_that_a_spreadsheet_quoted_are_read_exactly(cells):
    saved = io.StringIO()
    csv.writer(saved).writerow([*cells, "end"])
    assert wheel.split_rows(saved.getvalue().splitlines(), ",")[0] == {
        1: [*cells, "end"]
    }


def test_a_list_about_html_is_not_html_and_a_layout_keeps_any_tags():
    assert len(parse("The <p> tag\nThe </p> tag\nA link", answers="1\n")) == 3
    assert list(parse("<b>Pie</b>", "phrase")) == ["<B>PIE</B>"]


@pytest.mark.parametrize("sample", ["phrase [category]", "(category) phrase"])
def test_a_layout_with_marks_round_a_column_is_refused(sample):
    with pytest.raises(ArgumentTypeError, match="is not a layout"):
        wheel.read_layout(sample)


def test_a_row_without_a_category_keeps_its_phrase():
    assert parse(table("{c},{p}") + ",ODD ONE")["ODD ONE"] == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "it is empty"),
        (b"# soon\n[Food]\n1984\n", "no phrases"),
        (b"Category,Phrase\n", "only a header"),
        (b"Week 3\nWord;Hint\n;\n", "only a header"),
        (b"| French | English |\n|---|---|\n", "only a header"),
        (b"Word,Hint\n1984,A novel\n", "no phrases with letters"),
        (b"<ul>\n<li>Pie</li>\n<li>Jam</li>\n</ul>", "it holds HTML"),
        (b"Pie\t<div>baked</div>\nJam\t<div>spread</div>", "it holds HTML"),
        (b"<html><body>" + b"Pie " * 600 + b"</body></html>\n", "it holds HTML"),
        (b"\xef\xbb\xbfPIE\r\n\rCAF\xc9\nTH\xc9", "line 3 is not UTF-8"),
        ("ПРИВЕТ".encode(), "letters from A to Z"),
        (b'[\n  "ONE",\n  "TWO"\n]', "JSON"),
        (b'{"Food": ["PIE"]}', "JSON"),
        ("CAFÉ".encode("cp1252"), "save it as UTF-8"),
        ("PIE".encode("utf-16"), 'save it as UTF-8.*"CSV UTF-8"'),
        ("PIE".encode("utf-16-le"), 'save it as UTF-8.*"CSV UTF-8"'),
        (b"PK\3\4\x14\0\xe9", r'such as \.xlsx.*"CSV UTF-8"'),
        (b"PIE\n\033[31mJAM", "line 2 has control codes"),
        (b"PIE\n" + b"A" * 2001, "line 2 is over 2,000 characters"),
        (b'Food,PIE\nFood,"JAM\nFood,TEA', "line 2 has a stray quotation mark"),
    ],
)
def test_a_refusal_names_its_cause(load, data, cause):
    with pytest.raises(ValueError, match=cause):
        load(data)


def test_a_file_over_20_mb_is_refused(load):
    with pytest.raises(ValueError, match="over 20 MB"):
        load(b"\n" * 20_000_001)


@pytest.mark.parametrize("each", [500, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_long_table_loads_whole(each):
    text = "\n".join(f"Unit {n // each},PHRASE NUMBER {n}" for n in range(8 * each))
    assert Counter(parse(text).values()) == {f"UNIT {n}": each for n in range(8)}


PIECES = [*',,,;\t|""\n\n\n []#1é\a\x9b\u202e', "Category", "Phrase", "PIE", "A B"]
PIECES += [":", "--", "\n|--|\n", "</b>", "(", " - "]


@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), min_size=9).map("".join)),
    st.sampled_from(
        [None, None, "phrase", "category: phrase", "skip,phrase,category", "columns"]
    ),
    st.sampled_from([None, "2\n" * 3, "3\n1\n" * 3]),
)
def test_any_text_is_refused_or_gives_safe_playable_phrases(text, layout, answers):
    try:
        phrases, report = read(text, layout, answers)
    except ValueError as problem:
        assert str(problem).replace("\n", "").isprintable()
        assert str(problem).startswith(("it ", "its ", "line ", "no line "))
    else:
        assert report.isprintable()
        for phrase, category in phrases.items():
            assert (phrase + category).isprintable()
            assert set(wheel.plain(phrase)) & set(wheel.LETTERS)


BUILT_IN = Path(wheel.__file__).with_name("phrases.txt").read_text(encoding="utf-8")


def test_the_built_in_list_is_large_varied_and_has_no_repeats():
    phrases = parse(BUILT_IN)
    assert list(phrases) == [
        line for line in BUILT_IN.splitlines() if line[:1].isalpha()
    ]
    assert len(phrases) >= 300
    assert len(set(phrases.values())) >= 6


@pytest.mark.parametrize("separator", ",;\t")
def test_the_built_in_list_survives_a_trip_through_a_spreadsheet(separator):
    phrases = parse(BUILT_IN)
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(phrases.items())
    assert parse(saved.getvalue()) == phrases
