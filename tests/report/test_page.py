import json
import os
import shutil

import pytest
from click.testing import CliRunner

from onoma.cli import main
from report.browser import CHROMIUM, chromium

MARKUP = "</script><img src=x onerror=\"document.title='run'\"> $title <!--"
TABLE = """version: 1
concepts:
  peter: {source: [Peter], rendering: بطرس}
  john: {source: [John], rendering: يوحنا}
"""


def report(path, output, *options):
    return CliRunner().invoke(main, ["report", str(path), "-o", str(output), *map(str, options)])


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    if CHROMIUM is None or os.name != "posix":
        pytest.skip("no chromium on PATH")
    with chromium(tmp_path_factory.mktemp("profile")) as page:
        yield page


@pytest.fixture
def visit(page, tmp_path):
    def open_report(path, *options):
        result = report(path, tmp_path / "report.html", *options)
        assert result.exit_code == 0, result.output
        page.open(tmp_path / "report.html")
        return page

    yield open_report
    assert page.seen("Runtime.exceptionThrown", "Log.entryAdded") == []
    assert len(page.seen("Network.requestWillBeSent")) == 1


@pytest.fixture
def arabic(tmp_path):
    def write(source, target):
        folder = tmp_path / "project"
        folder.mkdir()
        for name, text in (("names.yaml", TABLE), ("en.txt", source), ("ar.txt", target)):
            (folder / name).write_text(text, encoding="utf-8")
        return folder / "ar.txt", "--source", folder / "en.txt"

    return write


@pytest.fixture
def two_books(tmp_path):
    folder = tmp_path / "books"
    folder.mkdir()
    renderings = {"H458": "Elimelec", "H5281": "Noemí", "H3068": "Yahvé", "H3124": "Jonás", "H573": "Amitai"}
    entries = "".join(f"  {id_}: {{rendering: {word}}}\n" for id_, word in renderings.items())
    for name, text in {
        "names.yaml": f"version: 1\nconcepts:\n{entries}",
        "a.usfm": "\\id JON\n\\c 1\n\\v 1 Yahvé habló a Jonás, hijo de alguien.\n",
        "b.usfm": "\\id RUT\n\\c 1\n\\v 3 Murió Eilmelec, el marido de Noemí.\n",
    }.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("field", "value", "refs"),
    [
        ("#kind", "", ["RUT 1:3", "JON 1:1"]),
        ("#kind", "misspelled-name", ["RUT 1:3"]),
        ("#book", "1", ["JON 1:1"]),
        ("#name", "AMITAI", ["JON 1:1"]),
        ("#name", "nobody", []),
    ],
)
def test_findings_are_filtered(visit, two_books, field, value, refs):
    page = visit(two_books)
    page.enter("#finding-order", "place")
    page.enter(field, value)
    assert page.texts("#verses .ref") == refs


def test_the_most_probable_findings_come_first(visit, examples, onoma):
    listed = json.loads(onoma("check", examples / "ruth", "--format", "json", "--show", "warning").stdout)
    assert visit(examples / "ruth").texts("#verses .ref") == [each["ref"] for each in listed["findings"]]


def test_the_heat_map_and_the_names_lead_to_their_findings(visit, two_books):
    page = visit(two_books)
    assert page.texts("#heat .link") == ["Ruth", "Jonah"]
    assert page.texts("#heat .score") == ["50.0", "66.7"]
    page.run("document.querySelector('#heat .cell').dispatchEvent(new Event('mouseover', {bubbles: true}))")
    assert page.texts("#tip") == ["Ruth 1: name score 50.0\n1 of 2 rendered, 0 inserted, 1 warning"]
    page.click("#heat .row:last-child .cell")
    assert page.texts("#verses .ref") == ["JON 1:1"]
    page.enter("#search", "elimelec")
    assert page.texts("#name-rows .rival") == ["Eilmelec1"]
    page.click("#name-rows .link")
    assert page.texts("#verses mark") == ["Eilmelec"]
    assert [page.run(f"document.querySelectorAll('{part}').length") for part in ("svg", ".dot")] == [3, 6]


def test_text_stays_text_and_runs_right_to_left(visit, arabic):
    verse = f"OK 😀 {MARKUP} ثم جاء يوحنا " + "إلى البيت " * 6 + "مساء"
    page = visit(*arabic(f"{MARKUP} Then Peter came.\n", verse + "\n"))
    assert page.texts(".verse") == [verse]
    assert page.texts("mark") == ["Peter", "يوحنا"]
    assert page.run("[document.images.length, document.title]") == [0, "project: names report"]
    directions = (
        "['.verse', '.source', '.finding'].map(s => getComputedStyle(document.querySelector(s)).direction)"
    )
    assert page.run(directions) == ["rtl", "ltr", "ltr"]


def test_long_lists_come_in_pages(visit, arabic):
    page = visit(*arabic("Then Peter came.\n" * 25, "ثم جاء رجل\n" * 25))
    assert len(page.texts(".verse")) == 20
    page.click("#verse-pages button:last-child")
    assert page.texts(".ref > bdi") == ["21", "22", "23", "24", "25"]
    page.run("dispatchEvent(new Event('beforeprint'))")
    assert len(page.texts(".verse")) == 25


def test_the_page_is_reproducible_and_names_no_folder(examples, tmp_path):
    pages = []
    for place in ("here", "there"):
        shutil.copytree(examples / "ruth", tmp_path / place / "ruth")
        assert report(tmp_path / place / "ruth", tmp_path / "report.html").exit_code == 0
        pages.append((tmp_path / "report.html").read_bytes())
    assert pages[0] == pages[1]


def test_the_report_never_replaces_a_translation(two_books):
    before = (two_books / "a.usfm").read_bytes()
    result = report(two_books, two_books / "a.usfm")
    assert (result.exit_code, (two_books / "a.usfm").read_bytes()) == (2, before)
    assert "not an HTML file" in result.stderr


def test_an_unreadable_file_is_named_in_the_report(two_books, tmp_path):
    (two_books / "43JHN.usfm").write_bytes(bytes(range(256)) * 8)
    assert report(two_books, tmp_path / "report.html").exit_code == 2
    assert "43JHN.usfm" in (tmp_path / "report.html").read_text(encoding="utf-8")
