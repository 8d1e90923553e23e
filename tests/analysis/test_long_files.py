"""After an edit only a part of a file is read, paired and checked, with the result of a first check."""

import json
import random
from dataclasses import replace

import pytest

from onoma.analysis import carrying, first_check
from onoma.analysis.learning import learn
from onoma.analysis.translation import Translation, translation_of
from onoma.core.model import Code
from onoma.core.moved import Moved
from onoma.core.segments import Span
from onoma.core.steps import at_once
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.store import Store

NAMES = [("Peter", "Pedro"), ("Mary", "María"), ("John", "Juan")]
PAIRS = [
    (f"They saw {source} at gate {n}.", f"Vieron a {target if n % 7 else 'alguien'} en la puerta {n}.")
    for n, (source, target) in enumerate(NAMES * 20)
]
TABLE = "version: 1\nconcepts:\n" + "".join(f"  {a}: {{source: [{a}], rendering: {b}}}\n" for a, b in NAMES)
TYPED = [
    *"a a x.",
    " Pedro ",
    " Juna ",
    " Noemí",
    " Boozz ",
    "",
    "",
    *'"<&\\\n',
    "\\f + ",
    "\\v 3 ",
    "\\s1 Rut\n",
]


def each(template, joint=""):
    return joint.join(template.format(n=n, source=a, target=b) for n, (a, b) in enumerate(PAIRS))


def book(code, chapters):
    verse = "\\v {} Noemí y Rut vieron a Booz\\f + \\ft O Booz\\f* en Belén.\n"
    return f"\\id {code}\n\\mt Libro\n" + "".join(
        f"\\c {number}\n\\s1 Rut y Booz\n\\p\n" + "".join(map(verse.format, range(1, size + 1)))
        for number, size in enumerate(chapters, 1)
    )


XLIFF = '<xliff version="1.2"><file source-language="en" target-language="es"><body>{}</body></file></xliff>'
TMX = '<tmx version="1.4"><header srclang="en"/><body>{}</body></tmx>'
TUV = '<tu><tuv xml:lang="en"><seg>{source}</seg></tuv><tuv xml:lang="es"><seg>{target}</seg></tuv></tu>\n'
CUE = "1\n00:{n:02}:00,000 --> 00:{n:02}:05,000\n"
# The translation comes first.
PROJECTS = {
    "po": {"es.po": each('msgid "{source}"\nmsgstr "{target}"\n\n')},
    "xliff": {
        "es.xlf": XLIFF.format(
            each('<trans-unit id="{n}"><source>{source}</source><target>{target}</target></trans-unit>\n')
        )
    },
    "tmx": {"es.tmx": TMX.format(each(TUV))},
    "json": {
        f"{name}.json": json.dumps({f"k{n}": pair[side] for n, pair in enumerate(PAIRS)}, indent=1)
        for name, side in (("es", 1), ("en", 0))
    },
    "yaml": {
        "es.yml": "es:\n" + each("  s{n}:\n    k: {target}\n"),
        "en.yml": "en:\n" + each("  s{n}:\n    k: {source}\n"),
    },
    "markdown": {"a.es.md": each("{target}\n\n- y\n\n"), "a.en.md": each("{source}\n\n- and\n\n")},
    "uneven markdown": {"a.es.md": each("{target}\n\n"), "a.en.md": "# Gates\n\n" + each("{source}\n\n")},
    "srt": {"a.es.srt": each(CUE + "{target}\n\n"), "a.en.srt": each(CUE + "{source}\n\n")},
    "lines": {"es.txt": each("{target}\n"), "en.txt": each("{source}\n"), "onoma.yaml": "source: en.txt\n"},
    "books": {"all.usfm": book("RUT", [22, 23]) + book("JON", [17, 10]) + book("EST", [22, 23])},
}


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_check_after_edits_equals_a_first_one(kind, tmp_path):
    files = PROJECTS[kind] | ({} if kind == "books" else {"names.yaml": TABLE})
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    name, original = next(iter(files.items()))
    path, chance, text, quick = tmp_path / name, random.Random(kind), original, 0
    warm = learn(translation_of(Snapshot(tmp_path), path))
    assert warm.check(path).findings
    for _ in range(30):
        segment = chance.choice(warm.draft(path).document.segments)
        at = chance.randint(segment.start, segment.end)
        text = text[:at] + chance.choice(TYPED) + text[at + chance.randrange(2) :]
        warm = replace(warm, snapshot=warm.snapshot.with_text(path, text))
        cold = Translation(_anew(warm), warm.identity, warm.learned)
        result = warm.check(path)
        assert result == cold.check(path)
        quick += isinstance(result.draft.document.segments, Moved)
        if result.draft.problems:
            text = original
            warm = replace(warm, snapshot=warm.snapshot.with_text(path, text))
    assert quick > 5


@pytest.mark.parametrize("kind", ["po", "lines", "books"])
def test_results_that_are_carried_over_show_a_decision_and_end_as_a_first_check(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(carrying, "LONG", 0)
    monkeypatch.setattr(carrying, "_STEP", 5)
    before = "version: 1\nconcepts:\n" if kind == "books" else TABLE
    for name, text in (PROJECTS[kind] | {"names.yaml": before}).items():
        (tmp_path / name).write_text(text, "utf-8")
    name, text = next(iter(PROJECTS[kind].items()))
    path, table, chance = tmp_path / name, tmp_path / "names.yaml", random.Random(kind)
    warm = learn(translation_of(Snapshot(tmp_path), path))
    warm.check(path)
    after = before.replace("Juan", "Yohanan, reject: [Juan]") + (
        "  H1162: {rendering: Boaz, reject: [Booz]}\n"
        if kind == "books"
        else "  gate: {source: [gate], rendering: portón}\n"
    )
    warm = replace(warm, snapshot=warm.snapshot.with_text(table, after))
    assert carrying.carry_over(warm, path)
    assert Code.REJECTED in [finding.code for finding in warm.check(path).findings]
    steps = carrying.catch_up(lambda: warm, path)
    for step, _ in enumerate(steps):
        if step < 8:
            segment = chance.choice(warm.draft(path).document.segments)
            at = segment.locate(Span(1, 1)).start
            text = text[:at] + " x " + text[at:]
            warm = replace(warm, snapshot=warm.snapshot.with_text(path, text))
        if step == 5:
            warm = replace(warm, learned=learn(Translation(_anew(warm), warm.identity)).learned)
        carrying.carry_over(warm, path)
        warm.check(path)
    assert warm.check(path) == Translation(_anew(warm), warm.identity, warm.learned).check(path)


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_check_in_steps_equals_one_at_once_though_the_file_is_edited_meanwhile(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(carrying, "LONG", 0)
    files = PROJECTS[kind] | ({} if kind == "books" else {"names.yaml": TABLE})
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    name, text = next(iter(files.items()))
    path = tmp_path / name
    opened = learn(translation_of(Snapshot(tmp_path), path))
    assert first_check.is_due(opened, path)
    list(first_check.in_steps(opened, path))
    marks = opened.snapshot.cache.last(("link", path)).marks
    text = text.replace("Pedro", "Perdo", 1).replace("a Booz", "a Bozo", 1)
    edited = replace(opened, snapshot=opened.snapshot.with_text(path, text))
    assert not first_check.is_due(edited, path)
    assert edited.check(path) == Translation(_anew(edited), edited.identity, edited.learned).check(path)
    assert len(set(edited.link(path).marks) - set(marks)) == 1


def test_no_safe_fix_is_carried_over_from_a_decision_that_was_taken_back(tmp_path, monkeypatch):
    monkeypatch.setattr(carrying, "LONG", 0)
    monkeypatch.setattr(carrying, "_AT_ONCE", 0)
    path, table = tmp_path / "ruth.usfm", tmp_path / "names.yaml"
    path.write_text(book("RUT", [22, 23]), "utf-8")
    table.write_text("version: 1\nconcepts:\n  H1162: {rendering: Boaz, reject: [Booz]}\n")
    before = learn(translation_of(Snapshot(tmp_path), path))
    assert any(finding.safe for finding in before.check(path).findings)
    after = replace(before, snapshot=before.snapshot.with_text(table, "version: 1\n"))
    assert carrying.carry_over(after, path)
    assert not any(finding.safe for finding in after.check(path).findings)


def test_a_conflict_marker_that_is_typed_is_noticed(tmp_path):
    path, text = tmp_path / "all.usfm", PROJECTS["books"]["all.usfm"]
    snapshot = Snapshot(tmp_path).with_text(path, text)
    assert not snapshot.documents.read(path).document.problems
    edited = snapshot.with_text(path, text.replace("\\v 9 ", "<<<<<<< ours\n\\v 9 ", 1))
    assert "conflict" in edited.documents.read(path).document.problems[0].message


def _anew(translation):
    """The same files, with an empty cache."""
    return Snapshot(translation.snapshot.root, store=Store(translation.snapshot.store.overlays))


def test_an_open_book_is_carried_over_to_a_new_lexicon_and_ends_as_a_first_check(tmp_path, monkeypatch):
    monkeypatch.setattr(carrying, "_LONG_FOR_A_LEXICON", 0)
    path, text = tmp_path / "ruth.usfm", book("RUT", [22, 23]).replace("Libro", "Libro de Noemí y Booz")
    path.write_text(text, "utf-8")
    before = learn(translation_of(Snapshot(tmp_path).with_text(path, text), path))
    shown = before.check(path)
    other = Translation(Snapshot(tmp_path).with_text(path, text.replace("Booz", "Boaz")), before.identity)
    after = replace(before, learned=learn(other).learned)
    assert carrying.carry_over(after, path)
    assert after.check(path) == shown
    at_once(carrying.catch_up(lambda: after, path))
    result = after.check(path)
    assert result == Translation(_anew(after), after.identity, after.learned).check(path)
    assert result.parts[0] != shown.parts[0]
