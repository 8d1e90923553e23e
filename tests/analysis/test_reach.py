"""After a decision only the passages in its reach are checked again, with the result of a first check."""

import random
import re
from dataclasses import replace
from functools import partial
from itertools import cycle, product
from statistics import median

import pytest
import yaml

from drafts import po
from evaluation.samples import SAMPLES, write_sample
from onoma.analysis import carrying
from onoma.analysis.learning import learn
from onoma.analysis.results.census import take_census
from onoma.analysis.results.outcomes import outcomes
from onoma.analysis.results.scoring import count_texts
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Translation, translations_of
from onoma.report.page import render_report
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


def next_table(translation, entries, chance, listed=None):
    """With one more decision, or some taken back: its entries and its text. `listed` sources always stay."""
    id_, entry = random_entry(translation, chance)
    changed = entries | {id_: entry}
    if chance.random() < 0.25:
        changed = {key: each for key, each in entries.items() if chance.random() < 0.7}
    written = {id_: changed.get(id_, {}) | each for id_, each in listed.items()} if listed else changed
    return changed, yaml.safe_dump({"version": 1, "concepts": written}, allow_unicode=True, sort_keys=False)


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
        ids = cold.linker.concepts()
        assert list(map(translation.linker.profile, ids)) == list(map(cold.linker.profile, ids)), text
        kept = sum(mark in marks for path in translation.files for mark in translation.link(path).marks)
        shares.append(1 - kept / len(marks))
    return shares


def with_slips_and_headings(text, chance):
    words = re.sub(r"[^\W\d]{4,9}", lambda w: slip(w[0], chance) if chance.random() < 0.02 else w[0], text)
    verses = re.findall(r"\\v \d+ ([^\\\n]{30})", words)
    introduction = "".join(f"\\ip {each}\n" for each in verses[::20])
    words = words.replace("\\c 1", f"{introduction}\\c 1", 1)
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


def whole(translation):
    return Selection(translation, translation.files, translation.snapshot.root)


def checked_files(translation):
    return [each.rows for each in outcomes(translation, translation.files, lambda _: None)]


def counted_files(translation):
    return take_census(translation, translation.files, lambda _: None, with_outcomes=True)


def scored_files(translation):
    return [row.tally for row in count_texts([whole(translation)])[0]]


def reported_files(translation):
    return render_report([whole(translation)], lambda _: None)


COMMANDS = [checked_files, counted_files, scored_files, reported_files]


def shares_of_files_linked(root, commands, chance, monkeypatch, listed=None):
    """The same for one run of a command after another, which have only the cache in common."""

    def run(command, cache_name):
        monkeypatch.setenv("ONOMA_CACHE_DIR", str(root.with_name(cache_name)))
        return command(Translation(Snapshot(root), first.identity, first.learned))

    first, entries, shares = learn(*translations_of(Snapshot(root))), {}, []
    linked, link = set(), Translation.link
    monkeypatch.setattr(Translation, "link", lambda self, path: linked.add(path) or link(self, path))
    for command in commands:
        run(command, "kept")
    for step in range(8):
        changed, text = next_table(first, entries, chance, listed)
        (root / "names.yaml").write_text(text, "utf-8")
        if translations_of(Snapshot(root))[0].mistakes:
            continue
        entries, command = changed, chance.choice(commands)
        linked.clear()
        found = run(command, "kept")
        shares.append(len(linked) / len(first.files))
        assert found == run(command, f"empty{step}"), text
    return shares


def chapters_of_acts(sample, chance, tmp_path, write):
    write_sample(sample, tmp_path / "sample")
    acts = with_slips_and_headings(next(tmp_path.glob("sample/*ACT.usfm")).read_text("utf-8"), chance)
    chapters = enumerate(acts.split("\\c ")[1:15])
    return write({f"book/{at:02}.usfm": f"\\id ACT\n\\c {text}" for at, text in chapters}) / "book"


@pytest.mark.parametrize(("sample", "command"), [*zip(cycle(SAMPLES), COMMANDS * 2)])
def test_a_command_links_only_the_books_in_reach(sample, command, tmp_path, write, monkeypatch):
    chance = random.Random(sample)
    root = chapters_of_acts(sample, chance, tmp_path, write)
    assert min(shares_of_files_linked(root, [command], chance, monkeypatch)) < 0.5


def test_each_command_knows_the_table_of_its_own_last_run(tmp_path, write, monkeypatch):
    chance = random.Random(1)
    root = chapters_of_acts(next(iter(SAMPLES)), chance, tmp_path, write)
    assert min(shares_of_files_linked(root, COMMANDS, chance, monkeypatch)) < 0.5


PEOPLE = {"Peter": "Pedro", "Mary": "María", "John": "Juan", "Ann": "Ana", "James": "Jaime"}
PLACES = {"London": "Londres", "Geneva": "Ginebra", "Moscow": "Moscú", "Athens": "Atenas"}


def sighting(who, where, number, chance):
    quien = chance.choice([PEOPLE[who]] * 12 + [who, slip(PEOPLE[who], chance), "Lucas", "alguien"])
    return f"We saw {who} in {where} {number}.", f"Vimos a {quien} en {PLACES[where]} {number}."


def test_messages_whose_names_are_guessed(chance, write):
    messages = [sighting(chance.choice([*PEOPLE]), chance.choice([*PLACES]), n, chance) for n in range(200)]
    translation = learn(*translations_of(Snapshot(write({"es.po": po("es", *messages)}))))
    assert min(shares_rechecked(translation, chance, steps=12)) < 0.5


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_links_only_the_catalogues_in_reach(command, write, monkeypatch):
    chance = random.Random(command.__name__)
    files = {
        f"app/es/{who}-{where}.po": po("es", *(sighting(who, where, n, chance) for n in range(12)))
        for who, where in product(PEOPLE, PLACES)
    }
    listed = {name.lower(): {"source": [name]} for name in (*PEOPLE, *PLACES)}
    root = (
        write(files | {"app/names.yaml": yaml.safe_dump({"version": 1, "concepts": listed}, sort_keys=False)})
        / "app"
    )
    assert min(shares_of_files_linked(root, [command], chance, monkeypatch, listed)) < 0.5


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
