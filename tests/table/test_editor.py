import json
import random
import re
import shutil
import subprocess

import pytest
import yaml

from onoma.core.model import Concept
from onoma.core.problems import InputError
from onoma.table.editing.editor import Editor
from onoma.table.names_table import parse_table
from onoma.table.table import Decision

CATALOGUE = {"H458": Concept("H458", "Elimelech", lemma="אֱלִימֶלֶךְ"), "oslo": Concept("oslo", "Oslo")}
NEW = "version: 1\nconcepts:\n  H458:  # Elimelech\n    rendering: Elimelec\n"


def edit(text):
    return Editor(text, CATALOGUE)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", NEW),
        ("# ours", "# ours\n" + NEW),
        ("version: 1\n", NEW),
        ("version: 1\nconcepts:\n", NEW),
        ("version: 1\nconcepts: {}\n", NEW),
        ("\ufeffversion: 1\r\n", "\ufeff" + NEW.replace("\n", "\r\n")),
        ("concepts:\n  H458:  # him\n", "concepts:\n  H458:  # him\n    rendering: Elimelec\n"),
        ("concepts:\n  h0458:\n    rendering: X # why", "concepts:\n  h0458:\n    rendering: Elimelec # why"),
        ("concepts:\n  H458:\n    rendering: # ask\n", "concepts:\n  H458:\n    rendering: Elimelec # ask\n"),
        (
            "concepts:\n  G1: {kind: term}\n",
            "concepts:\n  G1: {kind: term}\n  H458: {rendering: Elimelec}  # Elimelech\n",
        ),
        ("{concepts: {H458: {kind: person}}}", "{concepts: {H458: {kind: person, rendering: Elimelec}}}"),
        (
            "concepts:\n    G1:\n        kind: term\n        # on a\n# end\nversion: 1\n",
            "concepts:\n    G1:\n        kind: term\n        # on a\n"
            "    H458:  # Elimelech\n        rendering: Elimelec\n# end\nversion: 1\n",
        ),
    ],
)
def test_a_rendering_is_written_in_the_files_own_style(before, after):
    assert edit(before).choose("H458", "Elimelec").text() == after
    assert edit(after).choose("H458", "Elimelec").text() == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("accept: A", "accept: [A, B]"),
        ("accept: []", "accept: [B]"),
        ("accept: ['A'] # c", "accept: ['A', B] # c"),
        ("accept:\n    - A # c", "accept:\n    - A # c\n    - B"),
        ("reject: [A, B]", "reject: [A]\n    accept: [B]"),
        ("reject: [B, A]", "reject: [A]\n    accept: [B]"),
        ("reject:\n      - B # c\n      - A", "reject:\n      # c\n      - A\n    accept: [B]"),
    ],
)
def test_accepting_a_form(before, after):
    start = "concepts:\n  H458:\n    "
    assert edit(f"{start}{before}\n").accept("H458", "B").text() == f"{start}{after}\n"


def test_a_guessed_name_gets_its_source_form():
    assert parse_table(edit("").add(Decision("oslo", ignore=True)).text()).decisions == (
        Decision("oslo", source=("Oslo",), ignore=True),
    )


@pytest.mark.parametrize(
    ("old", "after"),
    [
        ("Pedro", "{rendering: Petro, accept: [Petro*, Cefas]}"),
        ("Cefas", "{rendering: Pedro, accept: [Pedro*, Petro]}"),
    ],
)
def test_rename(old, after):
    text = "concepts: {p: {rendering: Pedro, accept: [Pedro*, Cefas]}}"
    assert edit(text).rename("p", old, "Petro").text() == f"concepts: {{p: {after}}}"


def test_an_edit_does_not_reach_another_entry_through_an_alias():
    text = "concepts:\n  a: {accept: &forms [X]}\n  b: {accept: *forms}\n"
    for changed, expected in (("a", [("X", "Y"), ("X",)]), ("b", [("X",), ("X", "Y")])):
        decisions = parse_table(edit(text).accept(changed, "Y").text()).decisions
        assert [decision.accept for decision in decisions] == expected


@pytest.mark.parametrize(
    ("text", "cause"), [("version: 2\n", "version 2"), ("concepts: [", "not valid YAML")]
)
def test_a_newer_or_broken_table_is_never_rewritten(text, cause):
    with pytest.raises(InputError, match=cause):
        edit(text)


FORMS = [
    *(
        "Pedro",
        "Cefas",
        "No",
        "1.10",
        "null",
        "~",
        "*a",
        "a*",
        "a, b",
        "a: b",
        "a #b",
        "[x]",
        "{x}",
        "- x",
        "it's",
    ),
    *('"q"', "a\\b", "&x", "!x", "%s", "?", "😀", "דָּוִד", "ペテロ", "a\u200db", "a\x07", "x " * 70 + "y"),
]
IDS = ["H458", "oslo", "a", "No", "1", "a: b", "é😀", "k" * 130]


def random_table(rng):
    concepts = {}
    shared = rng.sample(FORMS[:8], 2)
    for id_ in rng.sample(IDS, rng.randrange(5)):
        forms = rng.sample(FORMS[8:], 7)
        entry = {
            "rendering": rng.choice([forms[0], ""]),
            "accept": rng.choice([forms[1:4], forms[1], shared, []]),
            "reject": forms[4 : rng.randrange(4, 8)],
            "dismiss": ["RUT 1:3"],
            "ignore": False,
        }
        concepts[id_] = {key: entry[key] for key in rng.sample(list(entry), rng.randrange(6))}
    data = rng.choice([{"version": 1, "concepts": concepts}, {"concepts": concepts, "version": 1}])
    if rng.random() < 0.1:
        text = json.dumps(data, indent=rng.choice([None, 2]), ensure_ascii=False)
    else:
        text = yaml.safe_dump(
            data,
            sort_keys=False,
            allow_unicode=rng.random() < 0.8,
            default_flow_style=rng.choice([True, False, False, None]),
            default_style=rng.choice([None, None, None, '"', "|"]),
            indent=rng.choice([2, 4]),
            width=rng.choice([30, 1000]),
            explicit_start=rng.random() < 0.2,
            explicit_end=rng.random() < 0.1,
        )
    decisions = parse_table(text).decisions
    lines = text.split("\n")
    for number in range(4):
        commented = list(lines)
        commented[rng.randrange(len(lines))] += rng.choice([" ", "\n", "\n      "]) + f"# note {number}, - x"
        # A comment after | is inside the value, and goes if the value does.
        if parse_table("\n".join(commented)) == (decisions, (), ()) and "|- #" not in "".join(commented):
            lines = commented
    text = "\n".join(lines)
    return (text.rstrip() if rng.random() < 0.2 else text).replace("\n", rng.choice(["\n", "\r\n", "\r"]))


def fuzz(seed):
    rng = random.Random(seed)
    text = random_table(rng)
    newline, notes = re.search("\r\n?|\n|$", text)[0] or "\n", re.findall(r"# note \d", text)
    for _ in range(4):
        editor = edit(text)
        for _ in range(rng.randrange(1, 4)):
            id_ = rng.choice([*editor.decisions, rng.choice(IDS)])
            entry = editor.decisions.get(id_, Decision(id_))
            form = rng.choice([*entry.forms, *entry.reject, *rng.sample(FORMS, 2)])
            action = rng.choice(["choose", "accept", "reject", "dismiss", "ignore", "rename"])
            if action in ("reject", "dismiss", "ignore"):
                editor.add(Decision(id_, **{action: True if action == "ignore" else (form,)}))
            else:
                getattr(editor, action)(id_, form, *([rng.choice(FORMS)] if action == "rename" else []))
        text = editor.text()
        assert content(parse_table(text).decisions) == content(editor.decisions.values())
        assert re.findall(r"# note \d", text) == notes
        assert set(re.findall("\r\n?|\n", text)) <= {newline}
        assert yaml.load(text, yaml.BaseLoader)["concepts"].keys() == editor.decisions.keys()


def content(decisions):
    return {d.id: (d.rendering, set(d.accept), set(d.reject), set(d.dismiss), d.ignore) for d in decisions}


def test_random_edits_of_random_tables():
    for seed in range(200):
        fuzz(seed)


def test_new_entries_are_put_in_order():
    editor = edit("concepts:  # ours\n  # first\n  H99: {kind: person}\n  oslo: {kind: place}\n")
    for concept in ("Zug", "H100", "G7", "bern"):
        editor.choose(concept, "X")
    ids = [decision.id for decision in parse_table(editor.text()).decisions]
    assert ids == ["G7", "H99", "H100", "bern", "oslo", "Zug"]
    assert "  # first\n  H99" in editor.text()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_merges_two_peoples_decisions(tmp_path):
    base = edit("")
    for number in range(100, 1000, 100):
        base.choose(f"H{number}", "Base")
    versions = {
        "ours": edit(base.text())
        .choose("H150", "Ours")
        .choose("H950", "Ours")
        .add(Decision("H500", reject=("Bad",))),
        "base": base,
        "theirs": edit(base.text()).choose("H250", "Theirs").choose("G1", "Theirs").accept("H600", "Good"),
    }
    for name, editor in versions.items():
        (tmp_path / name).write_bytes(editor.text().encode())
    subprocess.run(["git", "merge-file", *versions], cwd=tmp_path, check=True)
    merged = {each.id: each for each in parse_table((tmp_path / "ours").read_text("utf-8")).decisions}
    assert len(merged) == 13 and (merged["H500"].reject, merged["H600"].accept) == (("Bad",), ("Good",))
