"""Reading phrase files, as teachers type them and spreadsheets save them."""

import csv
import io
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
    "line break in a cell": table('{c},"{p}"').replace("NEW ", "NEW\n"),
}


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "phrases.txt"
        path.write_bytes(data)
        return wheel.parse_phrases(wheel.read_text(path))

    return load


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_every_shape_gives_the_same_phrases(load, shape, start, end):
    assert load((start + SHAPES[shape].replace("\n", end)).encode()) == PHRASES


@pytest.mark.parametrize(
    "lines",
    [
        ["HELLO, WORLD", "LIVE, LAUGH, LOVE", "NO MORE, NO LESS"],
        ["20,000 LEAGUES UNDER THE SEA"],
        ["I CAME; I SAW", "WE'RE #1", '"HI" SAID "BOB"', "A,B"],
    ],
)
def test_punctuation_does_not_make_a_list_into_a_table(lines):
    assert wheel.parse_phrases("\n".join(lines)) == dict.fromkeys(lines, "")


def test_a_heading_keeps_a_repetitive_list_whole():
    lines = ["AUSTIN, TEXAS", "DALLAS, TEXAS", "WACO, TEXAS", "EL PASO, TEXAS"]
    assert list(wheel.parse_phrases("\n".join(["[City]", *lines]))) == lines


@pytest.mark.parametrize(
    "text", ['Phrase\n"OH, NO"\nYES', "id,phrase\n1,OH, NO\n2,YES", "1, OH, NO\n2, YES"]
)
def test_a_table_needs_no_categories(text):
    assert wheel.parse_phrases(text) == {"OH, NO": "", "YES": ""}


def test_a_category_called_phrase_is_not_a_header():
    text = "Phrase,GOOD LUCK\nThing,RED BALL\nThing,OLD HAT"
    assert wheel.parse_phrases(text)["GOOD LUCK"] == "PHRASE"


def test_a_row_without_a_category_keeps_its_phrase():
    assert wheel.parse_phrases(table("{c},{p}") + ",ODD ONE")["ODD ONE"] == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "it is empty"),
        (b"# soon\n[Food]\n1984\n", "no phrases"),
        (b"Category,Phrase\n", "no phrases"),
        ("ПРИВЕТ".encode(), "letters from A to Z"),
        (b'[\n  "ONE",\n  "TWO"\n]', "JSON"),
        (b'{"Food": ["PIE"]}', "JSON"),
        ("CAFÉ".encode("cp1252"), "save it as UTF-8"),
        ("PIE".encode("utf-16"), "save it as UTF-8"),
        ("PIE".encode("utf-16-le"), "save it as UTF-8"),
        (b"PIE\n\033[31mJAM", "line 2 has control codes"),
        (b"PIE\n" + b"A" * 2001, "line 2 is over 2,000 characters"),
        (b'Food,PIE\nFood,"JAM\nFood,TEA', 'quotation mark .* near FOOD,"JAM'),
        (b"Food,PIE,baked\nFood,JAM,spread", "columns are unclear"),
    ],
)
def test_a_refusal_names_its_cause(load, data, cause):
    with pytest.raises(ValueError, match=cause):
        load(data)


def test_a_file_over_20_mb_is_refused(load):
    with pytest.raises(ValueError, match="over 20 MB"):
        load(b"\n" * 20_000_001)


def test_80000_rows_all_load():
    text = "\n".join(f"Unit {n // 10_000},PHRASE NUMBER {n}" for n in range(80_000))
    counts = Counter(wheel.parse_phrases(text).values())
    assert counts == {f"UNIT {n}": 10_000 for n in range(8)}


PIECES = [*',,,;\t|""\n\n\n []#1é\a\x9b\u202e', "Category", "Phrase", "PIE", "A B"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), min_size=9).map("".join)))
def test_any_text_is_refused_or_gives_safe_playable_phrases(text):
    try:
        phrases = wheel.parse_phrases(text)
    except ValueError as problem:
        assert str(problem).isprintable()
        assert str(problem).startswith(("it ", "its ", "line ", "a quotation"))
    else:
        for phrase, category in phrases.items():
            assert (phrase + category).isprintable()
            assert set(wheel.plain(phrase)) & wheel.LETTERS


BUILT_IN = wheel.read_text(Path(wheel.__file__).with_name("phrases.txt"))


def test_the_built_in_list_is_large_varied_and_has_no_repeats():
    phrases = wheel.parse_phrases(BUILT_IN)
    assert list(phrases) == [
        line for line in BUILT_IN.splitlines() if line[:1].isalpha()
    ]
    assert len(phrases) >= 300
    assert len(set(phrases.values())) >= 6


@pytest.mark.parametrize("separator", ",;\t")
def test_the_built_in_list_survives_a_trip_through_a_spreadsheet(separator):
    phrases = wheel.parse_phrases(BUILT_IN)
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(phrases.items())
    assert wheel.parse_phrases(saved.getvalue()) == phrases
