import json
import os
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from onoma.cli import main
from report.browser import CHROMIUM, FIREFOX, chromium, firefox

MARKUP = "</script><img src=x onerror=\"document.title='run'\"> $title <!--"
TABLE = """version: 1
concepts:
  peter: {source: [Peter], rendering: بطرس}
  john: {source: [John], rendering: يوحنا}
  dan: {source: [Dan], rendering: دان}
  daniel: {source: [Daniel], rendering: دانيال}
  jordan: {source: [Jordan], rendering: ٱلْأُرْدُنّ}
"""


def report(path, output, *options):
    return CliRunner().invoke(main, ["report", str(path), "-o", str(output), *map(str, options)])


@pytest.fixture(
    scope="module", params=[(CHROMIUM, chromium), (FIREFOX, firefox)], ids=["chromium", "firefox"]
)
def page(request, tmp_path_factory):
    program, start = request.param
    if program is None or os.name != "posix":
        pytest.skip(f"no {start.__name__} on PATH")
    with start(tmp_path_factory.mktemp("profile")) as page:
        yield page


@pytest.fixture
def visit(page, tmp_path):
    def open_report(path, *options):
        result = report(path, tmp_path / "report.html", *options)
        assert result.exit_code == 0, result.output
        page.resize(1280)
        page.open(tmp_path / "report.html")
        return page

    yield open_report
    assert page.errors() == []
    assert set(page.requests()) <= {(tmp_path / "report.html").as_uri()}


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
    assert page.texts("#tip") == ["Ruth 1: name score 50.0\nRendered: 1 of 2 · Inserted: 0 · Warnings: 1"]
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
    # The name is rendered often enough for its absence to be no habit.
    page = visit(*arabic("Then Peter came.\n" * 50, "ثم جاء رجل\n" * 25 + "ثم جاء بطرس\n" * 25))
    assert len(page.texts(".verse")) == 20
    page.click("#verse-pages button:last-child")
    assert page.texts(".ref > bdi") == ["21", "22", "23", "24", "25"]
    page.run("dispatchEvent(new Event('beforeprint'))")
    assert len(page.texts(".verse")) == 25


def test_a_spelling_lists_its_verses(visit, two_books):
    page = visit(two_books)
    page.enter("#search", "noemi")
    page.click("#name-rows .spelling")
    assert (page.texts("#verses .ref"), page.texts("#verses mark")) == (["RUT 1:3"], ["Noemí"])
    page.click("#found .link")
    assert len(page.texts("#verses .ref")) == 2


@pytest.mark.parametrize(("query", "refs"), [("dan", ["1"]), ("da", ["1", "2", "3"]), ("الاردن", ["3"])])
def test_an_exact_name_wins_and_alef_finds_wasla(visit, arabic, query, refs):
    page = visit(*arabic("Then Dan came.\nThen Daniel came.\nThen Jordan came.\n", "ثم جاء رجل\n" * 3))
    page.enter("#name", query)
    assert sorted(page.texts(".ref > bdi")) == refs


def test_back_and_forward_restore_the_filters(visit, two_books):
    page = visit(two_books)
    page.enter("#book", "1")
    page.click("nav a")
    for typed in ("x", "xy", "xyz"):
        page.enter("#name", typed)
    fields = "['book', 'name'].map(id => document.getElementById(id).value)"
    for steps, values, listed in ((-1, ["1", ""], 1), (-1, ["", ""], 2), (2, ["1", "xyz"], 0)):
        page.travel(steps)
        assert (page.run(fields), len(page.texts("#verses .ref"))) == (values, listed)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext on PATH")
def test_a_print_has_only_what_the_filters_let_through_and_names_them(visit, two_books):
    page = visit(two_books)
    page.enter("#book", "1")
    printed = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True)
    text = " ".join(printed.stdout.decode().split())
    assert all(part in text for part in ("Book: Jonah", "JON 1:1", "Amittai"))
    assert not any(part in text for part in ("Ruth", "RUT", "Elimel"))


def test_the_keyboard_reaches_chapters_and_undrafted_ones_are_gaps(visit, two_books):
    (two_books / "a.usfm").write_text("\\id JON\n\\c 3\n\\v 1 Yahvé habló a Jonás.\n", encoding="utf-8")
    page = visit(two_books)
    assert page.texts("#heat .row:last-child .undrafted") == ["1", "2", "4"]
    assert page.texts("#heat .row:last-child .heat0 > *") == ["3", "100"]
    page.run("document.querySelector('#heat .row:last-child .cell[tabindex=\"0\"]').focus()")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.press(key)
    assert page.texts("#place")[0].startswith("Jonah 3: name score 100.0")


def test_a_phone_needs_no_sideways_scrolling(visit, examples):
    page = visit(examples / "ruth")
    page.resize(360)
    page.click("summary")
    page.run("dispatchEvent(new Event('resize'))")
    rights = "[...document.querySelectorAll('main *')].map(node => node.getBoundingClientRect().right)"
    assert page.run(f"Math.max(...{rights})") <= 360
    assert page.run("document.querySelector('svg text').getBoundingClientRect().height") >= 11


def test_a_finding_in_a_message_gives_its_line(visit, tmp_path):
    (tmp_path / "names.yaml").write_text(TABLE, encoding="utf-8")
    messages = 'msgid "Hello"\nmsgstr "مرحبا"\n\nmsgid "Call Peter"\nmsgstr ""\n"اتصل "\n"مع يوحنا"\n'
    (tmp_path / "ar.po").write_text(messages, encoding="utf-8")
    assert visit(tmp_path / "ar.po").texts(".ref .note") == ["ar.po, line 7"]


def test_the_scores_are_explained(visit, two_books):
    assert {"Name score", "KoBE", "Lexical density"} <= set(visit(two_books).texts("#about dt"))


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
