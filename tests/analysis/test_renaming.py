"""Renaming with nothing decided, so that all rests on what was learned."""

import pytest

from made_up import LANGUAGES, change, linker_for, passages_of, usfm, verses
from onoma import formats
from onoma.analysis.editing.renaming import Renaming
from onoma.analysis.editing.uses import Doubt
from onoma.analysis.stages.draft import Draft
from onoma.analysis.translation import Result
from onoma.core.steps import at_once
from onoma.formats import edits
from onoma.table.editing.editor import Editor
from onoma.table.table import Decision


@pytest.fixture
def rename(tmp_path):
    def rename(text, old, new, *decisions):
        """The renaming, and the text after it."""
        path, passages = tmp_path / "book.usfm", passages_of(text)
        linker = linker_for(passages, *decisions)
        links = list(map(linker.link, passages))
        origin = next(m for each in links for m in each.mentions if m.name and m.text == old)
        draft = Draft(path, text, formats.read(path.name, text), passages)
        parts = [(part, None) for part in formats.read_parts(path.name, text, draft.document)]
        renaming = at_once(Renaming(linker, origin, new).through([Result(draft, (), links, parts)]))
        return renaming, edits.apply(text, renaming.edits.get(path, []))

    return rename


def recorded(renaming):
    renaming.record(editor := Editor("", {}))
    return list(editor.decisions.values())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_use_is_renamed_with_its_affixes_and_renaming_back_restores_the_text(rename, language):
    inflect, write = LANGUAGES[language]
    draft = verses("RUT", inflect)
    for turn, ref in enumerate(["RUT 2:6", "RUT 2:9", "RUT 2:13", "RUT 3:8", "RUT 3:13"]):
        draft[ref].insert(3, inflect("Naomi", turn))
    text, old, new = usfm(draft, write), write(["Naomi"]), write(["Noemi"])
    renaming, renamed = rename(text, old, new)
    assert renamed == text.replace(old, new)
    assert (renaming.renamed, renaming.left) == (text.count(old), [])
    assert recorded(renaming) == [Decision("H5281", new)]
    assert rename(renamed, new, old)[1] == text


def test_a_common_word_with_the_capital_of_its_place_is_left_and_listed(rename):
    draft = verses("RUT")
    for ref in list(draft)[::5]:
        draft[ref].append("ruth")
    draft["RUT 3:8"].insert(0, "Ruth")
    renaming, renamed = rename(usfm(draft), "Ruth", "Rut")
    assert [(each.ref, each.doubt) for each in renaming.left] == [("RUT 3:8", Doubt.COMMON_WORD)]
    assert (renamed.count("Ruth"), renamed.count("ruth")) == (1, 17)


def test_a_short_name_without_capitals_is_left_far_from_its_story(rename):
    inflect, write = LANGUAGES["caseless"]
    draft = verses("GEN", inflect)
    for ref in ("GEN 1:3", "GEN 19:17"):
        draft[ref].append("Lot")
    renaming, _ = rename(usfm(draft, write), write(["Lot"]), write(["Lut"]))
    assert [(each.ref, each.doubt) for each in renaming.left] == [("GEN 1:3", Doubt.COMMON_WORD)]


def test_without_spaces_a_longer_name_in_the_same_verse_stays(rename):
    inflect, write = LANGUAGES["unspaced"]
    text = usfm(verses("RUT", inflect, {"Ruth": "Boazumi"}), write)
    old, new, longer = write(["Boaz"]), write(["Buaz"]), write(["Boazumi"])
    renamed = rename(text, old, new)[1]
    assert renamed.count(longer) == text.count(longer) > 0
    assert renamed.count(new) == text.count(old) - text.count(longer)


def test_another_word_for_the_name_is_not_accepted(rename):
    draft = verses("RUT")
    for ref in [ref for ref, words in draft.items() if "Yahweh" in words][::3]:
        change(draft, ref, "Yahweh", "Deus")
    renaming, renamed = rename(usfm(draft), "Yahweh", "Yahve")
    assert recorded(renaming) == [Decision("H3068", "Yahve")]
    assert renamed == usfm(draft).replace("Yahweh", "Yahve")


def test_renaming_a_slip_decides_nothing(rename):
    draft = verses("RUT")
    change(draft, "RUT 2:8", "Boaz", "Baoz")
    renaming, renamed = rename(usfm(draft), "Baoz", "Boaz")
    assert (renamed, renaming.left, renaming.changes_the_table) == (usfm(verses("RUT")), [], False)


def test_a_word_that_has_the_longer_name_already_stays(rename):
    draft = verses("RUT")
    change(draft, "RUT 2:8", "Boaz", "Boaza")
    assert rename(usfm(draft), "Boaz", "Boaza")[1] == usfm(verses("RUT")).replace("Boaz", "Boaza")


def test_a_name_gains_a_word_only_where_it_lacks_it(rename):
    draft = verses("RUT")
    draft["RUT 2:8"].insert(draft["RUT 2:8"].index("Boaz"), "Uncle")
    text = usfm(draft)
    renaming, renamed = rename(text, "Boaz", "Uncle Boaz")
    assert renamed == text.replace("Uncle ", "").replace("Boaz", "Uncle Boaz")
    assert (renaming.renamed, renaming.left) == (text.count("Boaz") - 1, [])


def test_a_note_that_compares_the_two_spellings_is_left_and_listed(rename):
    draft = verses("RUT")
    draft["RUT 1:2"].append(r"\f + \ft Naomi wuwu Noemi\f*")
    renaming, renamed = rename(usfm(draft), "Naomi", "Noemi")
    assert [(each.ref, each.doubt) for each in renaming.left] == [("RUT 1:2", Doubt.COMPARED)]
    assert renamed.count("Naomi") == 1
