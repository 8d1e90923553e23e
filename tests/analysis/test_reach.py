"""After a decision only the passages in its reach are checked again, with the result of a first check."""

import random
import re
from dataclasses import replace
from functools import partial
from statistics import median

import pytest
import yaml

from drafts import po
from evaluation.samples import SAMPLES, write_sample
from onoma.analysis import carrying
from onoma.analysis.learning import learn
from onoma.analysis.results.outcomes import outcome_of, outcomes
from onoma.analysis.translation import Translation, translations_of
from onoma.scripture.bearers import bearers_of
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.store import Store


def slip(word, chance):
    at = chance.randrange(len(word))
    return word[:at] + chance.choice(["", word[at] * 2, chance.choice(word)]) + word[at + 1 :] or word


def random_entry(translation, chance):
    """An id and an entry of any kind, wise or not, for a name that the draft has or lacks."""
    result = translation.check(chance.choice(translation.files))
    named = [(each.segment, name.concept) for each in result.draft.passages for name in each.names]
    found = [(each.segment, each.concept) for each in result.findings]
    segment, id_ = chance.choice(chance.choice([named or found, found or named]))
    renderings = translation.linker.renderings
    others = list(renderings.lexicon.forms.values())

    def form():
        word = chance.choice([each.text for each in renderings.profile(id_).spellings] or ["Nobody"])
        odd = [
            chance.choice(others).text,
            chance.choice(re.findall(r"\w{1,9}", segment.text) or [word]),
            f"{word} {chance.choice(others).text}",
            word.upper(),
        ]
        return chance.choice([word, word, slip(word, chance), chance.choice(odd)])

    values = {
        "rendering": form(),
        "accept": [chance.choice([form(), form(), form()[:4] + "*"])],
        "reject": [form()],
        "other_words": [form()],
        "dismiss": [segment.ref],
        "ignore": True,
        "strict": chance.random() < 0.5,
    }
    keys = ["rendering"] * (chance.random() < 0.7) + chance.sample(sorted(values), chance.randrange(3))
    entry = {key: values[key] for key in keys}
    if not segment.verses and chance.random() < 0.9:
        entry["source"] = [translation.decidable[id_].name]
    if bearers_of(id_) and chance.random() < 0.2:
        scope = chance.choice([{"bearer": chance.choice(bearers_of(id_)).id}, {"verses": [segment.ref]}])
        return f"own{chance.randrange(999)}", {"of": id_, **scope, **entry}
    return id_, entry


def next_table(translation, entries, chance):
    """With one more decision, or some taken back: its entries and its text."""
    id_, entry = random_entry(translation, chance)
    changed = entries | {id_: entry}
    if chance.random() < 0.25:
        changed = {key: each for key, each in entries.items() if chance.random() < 0.7}
    return changed, yaml.safe_dump({"version": 1, "concepts": changed}, allow_unicode=True, sort_keys=False)


def shares_rechecked(translation, chance, steps):
    """Make and take back decisions. After each, the results must be those of a first check."""
    root, entries, shares = translation.snapshot.root, {}, []
    for _ in range(steps):
        marks = {mark for path in translation.files for mark in translation.link(path).marks}
        changed, text = next_table(translation, entries, chance)
        decided = replace(translation, snapshot=translation.snapshot.with_text(root / "names.yaml", text))
        if decided.mistakes:
            continue
        translation, entries = decided, changed
        for path in translation.files:
            list(carrying.catch_up(partial(replace, translation), path))
        anew = Snapshot(root, store=Store(translation.snapshot.store.overlays))
        cold = Translation(anew, translation.identity, translation.learned)
        for path in translation.files:
            assert translation.check(path)[1:] == cold.check(path)[1:], text
        kept = sum(mark in marks for path in translation.files for mark in translation.link(path).marks)
        shares.append(1 - kept / len(marks))
    return shares


def with_slips_and_headings(text, chance):
    words = re.sub(r"[^\W\d]{4,9}", lambda w: slip(w[0], chance) if chance.random() < 0.02 else w[0], text)
    verses = re.findall(r"\\v \d+ ([^\\\n]{30})", words)
    return re.sub(r"(?=\\v \d*[27] )", lambda _: f"\\s1 {chance.choice(verses)}\n\\p\n", words)


@pytest.fixture(params=["short", "long"])
def chance(request, monkeypatch):
    """A long file's results are carried over, and then caught up with."""
    if request.param == "long":
        monkeypatch.setattr(carrying, "LONG", 0)
    return random.Random(request.node.name)


@pytest.mark.parametrize("sample", SAMPLES)
def test_real_books(sample, chance, tmp_path):
    write_sample(sample, tmp_path)
    for path in sorted(tmp_path.iterdir()):
        if path.stem.endswith("ACT"):
            path.write_text(with_slips_and_headings(path.read_text("utf-8"), chance), "utf-8")
        else:
            path.unlink()
    translation = learn(*translations_of(Snapshot(tmp_path)))
    assert median(shares_rechecked(translation, chance, steps=8)) < 0.3


def shares_of_books_rechecked(root, chance, steps, monkeypatch):
    """The same for one run of a command after another, which have only the cache in common."""
    cold, entries, shares = learn(*translations_of(Snapshot(root))), {}, []
    checked, check = [], Translation.check
    monkeypatch.setattr(Translation, "check", lambda self, path: checked.append(path) or check(self, path))
    outcomes(cold, cold.files, lambda _: None)
    for _ in range(steps):
        changed, text = next_table(cold, entries, chance)
        (root / "names.yaml").write_text(text, "utf-8")
        if translations_of(Snapshot(root))[0].mistakes:
            continue
        entries, (later, cold) = changed, (learn(*translations_of(Snapshot(root))) for _ in range(2))
        checked.clear()
        found = outcomes(later, later.files, lambda _: None)
        shares.append(len(checked) / len(found))
        assert [each.rows for each in found] == [outcome_of(cold, cold.check(p)).rows for p in cold.files], (
            text
        )
    return shares


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_command_checks_only_the_books_in_reach(sample, tmp_path, write, monkeypatch):
    chance = random.Random(sample)
    write_sample(sample, tmp_path / "sample")
    acts = with_slips_and_headings(next(tmp_path.glob("sample/*ACT.usfm")).read_text("utf-8"), chance)
    chapters = enumerate(acts.split("\\c ")[1:15])
    root = write({f"book/{at:02}.usfm": f"\\id ACT\n\\c {text}" for at, text in chapters}) / "book"
    assert min(shares_of_books_rechecked(root, chance, 8, monkeypatch)) < 0.5


def test_messages_whose_names_are_guessed(chance, write):
    people = {"Peter": "Pedro", "Mary": "María", "John": "Juan", "Ann": "Ana", "James": "Jaime"}
    places = {"London": "Londres", "Geneva": "Ginebra", "Moscow": "Moscú", "Athens": "Atenas"}
    messages = []
    for number in range(200):
        (who, quien), (where, donde) = (chance.choice(list(each.items())) for each in (people, places))
        quien = chance.choice([quien] * 12 + [who, slip(quien, chance), "Lucas", "alguien"])
        messages.append((f"We saw {who} in {where} {number}.", f"Vimos a {quien} en {donde} {number}."))
    translation = learn(*translations_of(Snapshot(write({"es.po": po("es", *messages)}))))
    assert min(shares_rechecked(translation, chance, steps=12)) < 0.5


def relinked_refs(folder, before, after):
    """The segments that are linked again when the table's entries change."""
    (folder / "names.yaml").write_text(f"version: 1\nconcepts: {{{before}}}\n", "utf-8")
    old = learn(*translations_of(Snapshot(folder)))
    [path] = old.files
    marks, text = old.link(path).marks, f"version: 1\nconcepts: {{{after}}}\n"
    new = replace(old, snapshot=old.snapshot.with_text(folder / "names.yaml", text))
    assert not new.mistakes
    linked = new.link(path)
    return [a.segment.ref for a, mark in zip(linked.passages, linked.marks, strict=True) if mark not in marks]


DECIDED = "H458: {rendering: Elimelech}, H1162: {rendering: Boaz}"


@pytest.mark.parametrize(
    ("words", "entry", "is_reached"),
    [
        ("Mahlon", "H3630: {rendering: Kilion}", False),
        ("Kilion's", "H3630: {rendering: Kilion}", True),
        ("KILÍON", "H3630: {rendering: Kilíon}", True),
        pytest.param("Kiliou", "H3630: {reject: [Kilion]}", True, id="another ending"),
        pytest.param("Kolion", "H3630: {rendering: Kilion}", True, id="a near miss"),
        pytest.param("Bethlehem", "G965: {rendering: Belén}", True, id="its other id"),
        pytest.param("Mahlon", "H5281: {rendering: Noemi}", True, id="the one who is meant instead"),
        pytest.param("nobody", "H5281: {rendering: Noemi}", False, id="one who is meant, with no name added"),
    ],
)
def test_a_verse_without_the_name(words, entry, is_reached, examples, write):
    text = (
        (examples / "ruth/08RUT.usfm").read_text("utf-8").replace("with you to your people", f"with {words}")
    )
    refs = relinked_refs(write({"ruth.usfm": text}), DECIDED, f"{DECIDED}, {entry}")
    assert "RUT 2:5" not in refs
    assert ("RUT 1:10" in refs) is is_reached


@pytest.mark.parametrize(
    "after",
    [
        pytest.param("H1162: {rendering: Boaz}, H458: {rendering: Elimelech}", id="another order"),
        pytest.param(DECIDED + ", H3630: {accept: [Kil*]}", id="the first wildcard"),
        pytest.param(DECIDED + ", H1350: {rendering: redeemer}", id="the first term"),
    ],
)
def test_some_changes_reach_every_verse(after, examples, write):
    folder = write({"ruth.usfm": (examples / "ruth/08RUT.usfm").read_bytes()})
    assert "RUT 1:18" in relinked_refs(folder, DECIDED, after)


def test_a_word_of_the_source_that_only_a_finding_takes_for_a_name(write):
    messages = [("Ask Peter.", "Pregunta a Pedro."), ("Use zork.", "Usa eso."), ("Use it.", "Úsalo.")]
    peter = "peter: {source: [Peter], rendering: Pedro}"
    refs = relinked_refs(
        write({"es.po": po("es", *messages)}), peter, peter + ", zork: {source: [Zorkmid], ignore: true}"
    )
    assert refs == ["Use zork."]


def test_a_case_that_only_the_listed_grammar_tells(write):
    messages = [("Ask Peter.", "Zapytaj Piotra."), ("She lives there.", "Mieszka w Pradze."), ("No.", "Nie.")]
    peter = "peter: {source: [Peter], rendering: Piotr}"
    refs = relinked_refs(
        write({"pl.po": po("pl", *messages)}), peter, peter + ", cz: {source: [Prague], rendering: Praga}"
    )
    assert refs == ["She lives there."]


def test_a_name_that_loses_a_form_to_the_decided_one(write):
    messages = [("She went to India.", "그녀는 인도네시아에 갔다."), ("He likes India.", "그는 좋아한다.")]
    india = "in: {source: [India], rendering: 인도}"
    refs = relinked_refs(
        write({"ko.po": po("ko", *messages)}),
        india,
        india + ", id: {source: [Indonesia], rendering: 인도네시아}",
    )
    assert refs == [source for source, _ in messages]
