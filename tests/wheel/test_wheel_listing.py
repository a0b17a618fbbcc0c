"""What --list prints for sample phrase files, and what the game says of each."""

import csv
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest

import lab07_wheel as wheel

FILES = Path(__file__).with_name("phrase_files")
EXPECTED = defaultdict(list)
with open(FILES / "expected.tsv", encoding="utf-8") as table:
    for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
        EXPECTED[row["file"], row["layout"]].append((row["category"], row["phrase"]))


@pytest.fixture
def listing(monkeypatch, capsys):
    """Return a function that gives a file's (category, phrase) pairs and its report."""

    def listing(name, *flags):
        monkeypatch.chdir(FILES)
        monkeypatch.setattr("sys.argv", ["wheel", "--phrases", name, "--list", *flags])
        with pytest.raises(SystemExit) as leaving:
            wheel.main()
        output, report = capsys.readouterr()
        pairs = [tuple(line.split("\t")) for line in output.splitlines()]
        return pairs if leaving.value.code is None else leaving.value.code, report

    return listing


@pytest.mark.parametrize(("name", "layout"), EXPECTED)
def test_each_file_gives_its_phrases_and_the_report_gives_none_away(
    listing, name, layout
):
    pairs, report = listing(name, *(["--layout", layout] if layout else []))
    assert pairs == EXPECTED[name, layout]
    assert report.startswith(f"{name}: {len(pairs)} phrases, ")
    assert report.count("\n") <= 2
    assert not any(phrase in report.upper() for _, phrase in pairs if len(phrase) > 1)


def test_a_file_in_format_1_still_opens_whole(listing):
    assert listing("version-1.txt")[0] == [
        ("", "NO HEADING YET"),
        ("FOOD & DRINK", "CRÈME BRÛLÉE"),
        ("FOOD & DRINK", "BAKER'S DOZEN"),
        ("PLACE", "PARIS, FRANCE"),
        ("PLACE", "STRATFORD-UPON-AVON"),
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("colon.txt", "Kept lines whole.*--layout 'category: phrase'"),
        ("dash.txt", "Kept lines whole.*--layout 'phrase - category'"),
        ("own-separator.txt", "Kept lines whole.*--layout 'phrase---category'"),
        ("term-equals-example.txt", "Kept lines whole.*--layout 'phrase = category'"),
        ("columns-by-level.csv", "--layout columns reads one category a column"),
        ("markdown-table.txt", r"Skipped line 3 \(header\)"),
        ("colon-headings.txt", r"2 lines, starting at line 1 \(taken as a heading\)"),
        ("places.txt", "split at commas.*--layout phrase keeps lines whole"),
        ("ragged.txt", "rows differ in width.*--layout phrase keeps lines whole"),
        ("other-alphabets.txt", "Skipped 2 lines.*letter from A to Z"),
        ("hash-header.csv", r"phrase in column 3. Skipped line 1 \(header\).\n$"),
        ("thousands.txt", "one a line.\n$"),
    ],
)
def test_the_report_owns_up_to_each_guess(listing, name, words):
    assert re.search(words, listing(name)[1], re.DOTALL)


@pytest.mark.parametrize(
    "name", ["places.txt", "semicolon.csv", "tab-phrase-first.txt"]
)
def test_the_suggested_layout_swaps_the_columns(listing, name):
    pairs, report = listing(name)
    swapped, _ = listing(name, *shlex.split(re.search("--layout '.*?'", report)[0]))
    assert swapped[0] == pairs[0][::-1]


def test_a_category_narrows_the_list(listing):
    assert (
        listing("clean.txt", "--category", "food")[0] == EXPECTED["clean.txt", ""][3:]
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("not-utf8.txt", "line 1 is not UTF-8; save it as UTF-8"),
        ("columns-by-topic.csv", "its columns are unclear"),
        (".", "is a directory"),
        ("header-only.csv", "it has only a header"),
        ("html-cards.txt", "it holds HTML"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(listing, name, cause):
    assert listing(name)[0].startswith(f"Cannot use {name}: {cause}")


def test_a_refused_table_is_offered_the_layout_of_columns(listing):
    assert "--layout columns reads one" in listing("columns-by-topic.csv")[0]


@pytest.mark.parametrize(
    "layout", ["", "category", "phrase,phrase", "word,hint", "skip;phrase,category"]
)
def test_a_wrong_layout_is_explained(listing, layout):
    status, report = listing("clean.txt", "--layout", layout)
    assert status == 2 and f"{layout!r} is not a layout" in report
