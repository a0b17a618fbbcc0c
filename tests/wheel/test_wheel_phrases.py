"""Reading phrase files, as teachers type them and spreadsheets save them."""

import csv
import io
import shlex
from argparse import ArgumentTypeError
from collections import Counter
from pathlib import Path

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


SHAPES = {
    "headings": table("[{c}]\n{p}", "# My list\n\n"),
    "headings with comments": table("[{c}]  # week {n}\n{p}"),
    "headings from a spreadsheet": table('"[{c}]",\n"{p}",'),
    "numbered list": table("[{c}]\n{n}. {p}"),
    "word processor": table(" [{c}] \n\n• {p}\xa0").lower().replace("'", "’"),
    "repeats": table("[{c}]\n{p}\n{p}!\n{p}"),
    "bare commas": table("{c},{p}"),
    "bare commas, phrase first": table("{p},{c}"),
    "spaces after commas": table('{c}, "{p}"'),
    "spaces after commas, with ids": table("{n}, 2024-01-0{n}, {c}, {p}"),
    "semicolons": table("{c};{p};", "sep=;\n"),
    "tabs": table("{p}\t{c}"),
    "Markdown": table("| {c} | {p} |", "| Topic | Answer |\n|---|---|\n"),
    "Markdown with unknown names": table("{c} | {p}", "Sort | What\n:-- | --:\n"),
    "Markdown among prose": table(
        "|{c}|{p}|", "Some\nnotes\nfirst\n\n|A|B|\n|--|--|\n"
    ),
    "two Markdown tables": table("|{c}|{p}|", "|A|B|\n|--|--|\n").replace(
        "|GAME|", "\n## More\n|A|B|\n|--|--|\n|GAME|", 1
    ),
    "a rule under every row": table("|{c}|{p}|\n|--|--|", "|A|B|\n|--|--|\n"),
    "colon headings": table("{c}: \n- {p}"),
    "colon headings from a spreadsheet": table('"{c}:",\n"{p}",'),
    "title with a colon": table("{c},{p}", "Our puzzles:\n"),
    "clues that end in a colon": table("{p};{c}:"),
    "code fence": table("{c},{p}", "```csv\n") + "```",
    "header": table('"{c}","{p}"', '"Category","Phrase"\n'),
    "header in German": table("{c};{p}", "Kategorie;Rätsel\n"),
    "header partly known": table("{c};{p}", "Category;What to guess\n"),
    "title and header": table("{c},{p}", "Term 1, week 2\n,\nCategory,Puzzle\n"),
    "title alone": table("{p}\t{c}", "Our puzzles\t\n"),
    "empty rows": table("{c},{p}\n,\n  "),
    "ids and dates": table('P00{n},"Jan {n}, 2024",{c},"{p}"'),
    "constant column": table("checked;{c};{p}"),
    "hints": table("{c};{p};a long hint about number {n}", "Category;Puzzle;Hint\n"),
    "untidy category": table("{c};{p}").replace("CITY", " ｃity. ", 1),
    "plural header": table("{p},{c}", "Words,Categories\n"),
    "header in French": table("{p};{c}", "Mots;Thème\n"),
    "header in Italian": table("{c};{p}", "Tema;Parola\n"),
    "header with a number sign": table("{n}\t{c}\t{p}", "#\tClue\tWord\n"),
    "comment like a header": table("[{c}]\n{p}", "# word, hint\n"),
    "ids and prices": table("{n},{n}00,{c},{p}").replace("200", "2000"),
    "spaces and a last separator": table("{c}; {p}; "),
    "line break after a colon": table('"{c}:\n",{p}', "Topic,Word\n"),
    "line break in a cell": table('{c},"{p}"').replace("NEW ", "NEW\n"),
}


def read(text, layout=None):
    """Return the phrases in text, and the report on how it was read."""
    return wheel.parse_phrases(text.splitlines(), layout and wheel.read_layout(layout))


def parse(text, layout=None):
    return read(text, layout)[0]


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "phrases.txt"
        path.write_bytes(data)
        return wheel.parse_phrases(wheel.read_lines(path), None)[0]

    return load


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_phrases(load, shape):
    for start, end in [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")]:
        assert load((start + SHAPES[shape].replace("\n", end)).encode()) == PHRASES


@pytest.mark.parametrize(
    "lines",
    [
        ["HELLO, WORLD", "LIVE, LAUGH, LOVE", "NO MORE, NO LESS"],
        ["20,000 LEAGUES UNDER THE SEA"],
        ["PI IS 3,14", "1,2,3 GO", "$1,000,000 BABY"],
        ["FALL OF ROME, 476 AD", "IDES OF MARCH, 44 BC", "THE MOON, 1969."],
        ["ITS", "IT'S", "RESUME", "RÉSUMÉ", "H₂O", "H2O"],
        ["I CAME; I SAW", "WE'RE #1", '"HI" SAID "BOB"', "A,B"],
    ],
)
def test_punctuation_does_not_make_a_list_into_a_table(lines):
    assert parse("\n".join(lines)) == dict.fromkeys(lines, "")


def test_a_heading_keeps_a_repetitive_list_whole():
    lines = ["AUSTIN, TEXAS", "DALLAS, TEXAS", "WACO, TEXAS", "EL PASO, TEXAS"]
    assert list(parse("\n".join(["[City]", *lines]))) == lines


@pytest.mark.parametrize(
    "text", ['Phrase\n"OH, NO"\nYES', "id,phrase\n1,OH, NO\n2,YES", "1, OH, NO\n2, YES"]
)
def test_a_table_needs_no_categories(text):
    assert parse(text) == {"OH, NO": "", "YES": ""}


def test_a_category_called_phrase_is_not_a_header():
    text = "Phrase,GOOD LUCK\nThing,RED BALL\nThing,OLD HAT"
    assert parse(text)["GOOD LUCK"] == "PHRASE"


@pytest.mark.parametrize(
    ("rows", "phrase", "category"),
    [
        ("20,000 Leagues,Book\n1,001 Nights,Book", "20,000 LEAGUES", "BOOK"),
        ("Top 1,000,Apple pie\nFood,Jam tart\nFood,Tea", "APPLE PIE", "TOP 1,000"),
        ("Topic,Word\nUnit 1,3 blind mice", "3 BLIND MICE", "UNIT 1"),
        ("War, Hastings, 1066\nWar, Waterloo, 1815", "HASTINGS, 1066", "WAR"),
        ("Phrase, Year\nMoon landing, 1969\nGreat fire, 1666", "MOON LANDING", ""),
        ("Word, Year\nApollo 11, 1969\nGreat fire, 1666", "APOLLO 11", ""),
        ("Question,Answer\nIn 1066, who?,William", "WILLIAM", "IN 1066, WHO?"),
        ("Word,Notes\nloop,It goes round\nlist,In order", "LOOP", "IT GOES ROUND"),
        ("2,101 Dalmatians\n1,Pie\n3,12 Monkeys\n4,Soup", "101 DALMATIANS", ""),
        ("Wk 1,12 Men\nWk 1,Pie\nWk 2,3 Mice\nWk 2,Soup", "12 MEN", "WK 1"),
        ("Apollo 13,2\nPie,1\nSoup,1\nCatch 22,2", "APOLLO 13", ""),
        ("Question,Option A,Correct Answer\nRings?,Venus,Saturn", "SATURN", "RINGS?"),
        ("Apps,Word\nApps,Spreadsheet\nFood,Apple pie", "WORD", "APPS"),
        ("Question,Who is it?\nFood,Pie\nFood,Jam", "WHO IS IT?", "QUESTION"),
    ],
)
def test_the_first_phrase_of_a_tricky_table(rows, phrase, category):
    assert next(iter(parse(rows).items())) == (phrase, category)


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


def test_the_layout_of_columns_reports_what_it_skipped():
    assert read("Week 3\nFood\tYear\nPie\t1984\npie\nJam", "columns")[1] == (
        "2 phrases, split at tabs, one category a column. "
        "Skipped line 1 (title). Skipped line 2 (header). "
        "Cells skipped (repeated, or no letter from A to Z): 2."
    )
    with pytest.raises(ValueError, match="only a header"):
        read("Food,Place", "columns")


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Birds,Tools\nwren,saw\nheron,drill", True),
        ("Birds, Tools\nwren, saw\nheron, drill", True),
        ("Birds,Tools\nwren,saw\nheron,\nfinch,\nstork,", True),
        ("Topic,Word\nBirds,wren\nTools,saw", False),
        ("1,wren\n2,heron", False),
    ],
)
def test_columns_are_offered_for_a_guess_at_several_columns_of_words(text, offered):
    assert ("--layout columns" in read(text)[1]) == offered


def test_the_hint_is_for_the_run_of_symbols_that_most_lines_have_first():
    text = "Verbs --- week 3\ngo = aller --- irregular\nsee = voir --- irregular"
    assert "splits them at '='" in read(text)[1]


def test_a_layout_keeps_a_first_line_that_only_looks_like_a_header():
    assert list(parse("Word\nExcel", "phrase")) == ["WORD", "EXCEL"]
    assert parse("Hint: Look up", "category: phrase") == {"LOOK UP": "HINT"}


def test_a_layout_that_fits_no_line_is_refused():
    with pytest.raises(ValueError, match="no line has the 2 columns"):
        parse("Pie\nJam", "phrase - category")


def test_the_report_names_the_first_of_the_lines_skipped_for_one_reason():
    text = "My list\nWeek 3:\nWord,Category\npie,food\ncat,pet"
    assert "Skipped 2 lines, starting at line 1 (title)." in read(text)[1]


def test_the_report_counts_every_skipped_line_and_gives_the_reason():
    text = "# Mine\nWeek 3,\nTopic,Word\nFood,Pie\n\nFood,pie\nYear,1984\nFood,PIE!"
    assert read(text)[1] == (
        "1 phrase, split at commas, category in column 1, phrase in column 2. "
        "Skipped line 1 (comment or no words). Skipped line 2 (title). "
        "Skipped line 3 (header). Skipped 2 lines, starting at line 6 (repeated). "
        "Skipped line 7 (no phrase with a letter from A to Z)."
    )


@pytest.mark.parametrize(
    ("text", "layout", "words"),
    [
        ("Food: Pie\nPanda", "category: phrase", "Skipped line 2 (too few columns)"),
        ("Food,Pie,5\nFood,Jam,9", "category,phrase", "differ in width from --layout"),
        ("Question, answer, stop\nSoup\nEasy come, go", None, "--layout phrase keeps"),
        ("1,12 Men\n2,3 Mice\n3,Pie", None, "splits them at ','"),
    ],
)
def test_the_report_owns_up_to_rows_that_do_not_fit(text, layout, words):
    assert words in read(text, layout)[1]


@pytest.mark.parametrize(
    "mark", ["---", " ⇒ ", " => ", "=", " / ", " :: ", " — ", " -- ", "___", "||"]
)
def test_the_layout_suggested_for_a_shared_run_of_symbols_splits_there(mark):
    text = "[Mixed]\nT-shirt{0}it's worn, often\nIgloo{0}it's cold (very)\nOdd one"
    _, tip = read(text.format(mark))[1].split("Kept lines whole; ")
    assert parse(text.format(mark), shlex.split(tip)[1]) == {
        "T-SHIRT": "IT'S WORN, OFTEN",
        "IGLOO": "IT'S COLD (VERY)",
        "ODD ONE": "MIXED",
    }


@pytest.mark.parametrize(
    "text", ["It's up\nDon't go", "Why?\nWho?", "¿Qué?\n¿Cómo?", "Yo-yo\nPie\nJam"]
)
def test_ordinary_punctuation_gets_no_suggestion(text):
    assert "--layout" not in read(text)[1]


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
    assert len(parse("The <p> tag\nThe </p> tag\nA link")) == 3
    assert list(parse("<b>Pie</b>", "phrase")) == ["<B>PIE</B>"]


def test_a_heading_is_not_a_row_of_the_wrong_width():
    assert "width" not in read("[Food]\nPie,sweet", "phrase,skip")[1]


@pytest.mark.parametrize("sample", ["phrase (category)", "[category] phrase"])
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
        (b"Food,PIE,baked\nFood,JAM,spread", "columns are unclear"),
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
PIECES += [":", "--", "\n|--|\n", "</b>"]


@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), min_size=9).map("".join)),
    st.sampled_from(
        [None, None, "phrase", "category: phrase", "skip,phrase,category", "columns"]
    ),
)
def test_any_text_is_refused_or_gives_safe_playable_phrases(text, layout):
    try:
        phrases, report = read(text, layout)
    except ValueError as problem:
        assert str(problem).isprintable()
        assert str(problem).startswith(("it ", "its ", "line ", "no line "))
    else:
        assert report.replace("\n", "", 1).isprintable()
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
