"""What --list prints for sample phrase files, and what the game says of each."""

import csv
import io
import re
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
        monkeypatch.setattr("sys.stdin", io.StringIO("1\n1\n"))  # It is no terminal.
        monkeypatch.setattr("sys.argv", ["wheel", "--phrases", name, "--list", *flags])
        with pytest.raises(SystemExit) as leaving:
            wheel.main()
        output, report = capsys.readouterr()
        pairs = [tuple(line.split("\t")) for line in output.splitlines()]
        assert not (pairs and leaving.value.code)  # A refusal prints no output.
        return pairs if leaving.value.code is None else leaving.value.code, report

    return listing


@pytest.mark.parametrize(("name", "layout"), EXPECTED)
def test_each_file_gives_its_phrases_and_the_report_gives_none_away(
    listing, name, layout
):
    pairs, report = listing(name, *(["--layout", layout] if layout else []))
    assert pairs == EXPECTED[name, layout]
    assert report.startswith(f"{name}: {len(pairs)} phrases.")
    assert report.count("\n") == 1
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
    ("name", "layout"),
    [
        *[(name, layout) for name, layout in EXPECTED if layout],
        ("term-equals-example.txt", "phrase = category"),
        ("two-languages.csv", "phrase,category"),
        ("two-languages.csv", "category,phrase"),
    ],
)
def test_with_nobody_to_ask_a_doubtful_file_is_refused_with_layouts_that_work(
    listing, name, layout
):
    message, _ = listing(name)
    assert message.startswith(f"Cannot use {name}: it can be read in more than one way")
    offers = dict(re.findall(r"--layout '(.*?)'  +(.*)", message))
    assert layout in offers
    for offered, words in offers.items():
        pairs, _ = listing(name, "--layout", offered)
        assert any(wheel.brief(phrase) in words for _, phrase in pairs[:2]), words


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("header.csv", r"Skipped line 1 \(title or header\)"),
        ("hash-row.csv", r"Skipped line 4 \(comment"),
        ("colon-headings.txt", r"2 lines, starting at line 1 \(taken as a heading\)"),
        ("other-alphabets.txt", "Skipped 2 lines.*letter from A to Z"),
    ],
)
def test_the_report_says_what_was_skipped(listing, name, words):
    assert re.search(words, listing(name)[1])


def test_a_category_narrows_the_list(listing):
    assert (
        listing("clean.txt", "--category", "food")[0] == EXPECTED["clean.txt", ""][3:]
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("not-utf8.txt", "line 1 is not UTF-8; save it as UTF-8"),
        (".", "is a directory"),
        ("header-only.csv", "it has only a header"),
        ("html-cards.txt", "it holds HTML"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(listing, name, cause):
    assert listing(name)[0].startswith(f"Cannot use {name}: {cause}")


@pytest.mark.parametrize(
    "layout", ["", "category", "phrase,phrase", "phrase,hnit", "skip;phrase,category"]
)
def test_a_wrong_layout_is_explained(listing, layout):
    status, report = listing("clean.txt", "--layout", layout)
    assert status == 2 and f"{layout!r} is not a layout" in report
