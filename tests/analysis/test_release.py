"""A project that release 0.1 stored, with every key of its two files, opens whole."""

from pathlib import Path

from drafts import findings
from onoma.workspace.snapshot import Snapshot

TABLE = (Path(__file__).parents[1] / "table" / "fixtures" / "version-1.yaml").read_bytes()
SETTINGS = """\
source: english
tables: [glossary.csv]
language: en
learn: false
strict: true
versification: english
function_words: [the, of]
exclude: [old, "*.backup.usfm"]
"""
GENESIS = "\\id GEN\n\\c 4\n\\v 1 {} had a son with the help of {}.\n\\v 26 People called on {}.\n"


def test_every_key_has_its_effect_and_a_decision_keeps_the_table(write, onoma):
    draft = GENESIS.format("Eve", "Jehovah", "him")
    folder = write(
        {
            "names.yaml": TABLE,
            "onoma.yaml": SETTINGS,
            "glossary.csv": "source,target,reject\nEve,Hawa,Eve\n",
            "english/GEN.usfm": GENESIS.format("Eve", "Yahweh", "Yahweh"),
            **dict.fromkeys(("GEN.usfm", "old/GEN.usfm", "GEN.backup.usfm"), draft),
        }
    )
    snapshot = Snapshot(folder)
    settings = snapshot.settings
    assert snapshot.mistakes == []
    assert (settings.source, settings.language, settings.versification) == (
        folder / "english",
        "en",
        "english",
    )
    assert (settings.learn, settings.strict, settings.function_words) == (False, True, ("the", "of"))
    assert sorted(findings(onoma("check", "--format", "json"), "path", "ref", "found", "expected")) == [
        ("GEN.usfm", "GEN 4:1", "Eve", "Hawa"),
        ("GEN.usfm", "GEN 4:1", "Jehovah", "Yahweh"),
    ]
    assert onoma("decide", "H3068", "--note", "Ours.").exit_code == 0
    assert (folder / "names.yaml").read_bytes().replace(b"    note: Ours.\n", b"") == TABLE
