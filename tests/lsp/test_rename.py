import asyncio
import random

import pytest
from lsprotocol import types

from lsp.drafts import MATTHEW, RUTH, TABLE
from lsp.editor import CAPABLE, started

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_rename_keeps_affixes_and_markup_and_updates_the_table(editor, project):
    (project / "matthew.usfm").write_bytes(MATTHEW.encode())
    (project / "names.yaml").write_bytes(TABLE.encode() + b"  G1003: {rendering: Boaz}\n")
    text = RUTH.replace("Boaz asked his", "\\pn Boaz\\pn* asked his").replace("Boaz told", "Boaz’s men told")
    ruth = editor.open(project / "ruth.usfm", text)
    params = types.PrepareRenameParams(ruth.id, ruth.find("Bo|az’s").start)
    assert (await editor.client.text_document_prepare_rename_async(params)).placeholder == "Boaz"
    await ruth.rename("Bo|az’s", "Booz")
    assert [buffer.text for buffer in editor.buffers.values()] == [
        text.replace("Boaz", "Booz"),
        (TABLE + "  G1003: {rendering: Boaz}\n").replace("Boaz", "Booz"),
        MATTHEW.replace("Boaz", "Booz"),
    ]
    assert await ruth.marks() == []


async def test_rename_leaves_namesakes_and_common_words_alone(editor, tmp_path):
    (tmp_path / "onoma.yaml").write_text("learn: false\n")
    (tmp_path / "names.yaml").write_text(
        "version: 1\nconcepts:\n  G3138: {rendering: Mark}\n"
        "  marcus: {of: G3138, verses: [ACT 15:37], rendering: Marcus}\n"
    )
    text = "\\id ACT\n\\c 15\n\\v 37 He wanted Marcus.\n\\v 38 It left a mark.\n"
    text += "\\v 39 He took Mark, a mark of trust.\n"
    acts = editor.open(tmp_path / "acts.usfm", text)
    await acts.rename("took Ma|rk", "Marko")
    assert acts.text == text.replace("took Mark", "took Marko")


async def test_rename_creates_the_table(editor, tmp_path):
    ruth = editor.open(tmp_path / "ruth.usfm", RUTH)
    await ruth.rename("Na|omi said", "Noemi")
    assert ruth.text == RUTH.replace("Naomi", "Noemi")
    assert "rendering: Noemi" in editor.buffers[(tmp_path / "names.yaml").as_uri()].text


@pytest.mark.parametrize(
    ("place", "name"), [("They we|pt", "Booz"), ("Bo|az told", " "), ("Bo|az told", "B*")]
)
async def test_rename_refuses_what_is_no_name(ruth, place, name):
    with pytest.raises(Exception, match=r"no name here|cannot be the rendering"):
        await ruth.rename(place, name)


async def test_a_rename_is_one_edit_to_confirm_with_the_table_first(editor, tmp_path):
    """With the table last, the new name is marked as a mistake until the table's change arrives."""
    ruth = editor.open(tmp_path / "ruth.usfm", RUTH)
    creation, table, book = (await ruth.rename("Na|omi said", "Noemi")).document_changes
    assert creation.uri == table.text_document.uri == (tmp_path / "names.yaml").as_uri()
    assert editor.previews == ["Rename “Naomi” to “Noemi”"]
    assert len({each.annotation_id for each in (creation, *table.edits, *book.edits)}) == 1


async def test_a_ticked_preview_asks_to_confirm_only_an_empty_edit(project):
    async with started({**CAPABLE, "experimental": {"onomaTickedPreview": True}}) as editor:
        ruth = editor.open(project / "ruth.usfm")
        edit = await ruth.rename("Na|omi said", "Noemi")
        edits = [each for change in edit.document_changes for each in change.edits]
        asking = [each for each in edits if edit.change_annotations[each.annotation_id].needs_confirmation]
        assert [each.new_text for each in asking] == [""]
        assert ruth.text == RUTH.replace("Naomi", "Noemi")


async def test_an_editor_that_cannot_create_the_table_has_nothing_written_behind_its_undo(tmp_path):
    async with started({"workspace": {"applyEdit": True}}) as editor:
        ruth = editor.open(tmp_path / "ruth.usfm", RUTH)
        await ruth.rename("Na|omi said", "Noemi")
        assert ruth.text == RUTH.replace("Naomi", "Noemi")
        assert (editor.previews, list(tmp_path.iterdir())) == ([], [])


async def test_rename_lists_what_it_leaves_by_place(editor, project):
    text = RUTH.replace("\\c 2\n", "\\c 2\n\\s Boaz’s field\n\\rem ask about Boaz\n").replace(
        "Boaz asked", "Baoz asked"
    )
    ruth = editor.open(project / "ruth.usfm", text)
    await ruth.rename("Bo|az told", "Booz")
    assert ruth.text == text.replace("Boaz", "Booz").replace("about Booz", "about Boaz")
    summary, *places = editor.log[-1].message.splitlines()
    assert summary.startswith("“Boaz” becomes “Booz”. Uses changed: 3. Files changed: 1. Left 1 (another ")
    assert editor.messages[-1].message.startswith(summary)
    assert [place.removeprefix(str(project / "ruth.usfm")) for place in places] == [
        ":20: RUT 2:5: “Baoz” was left (another spelling or stem)",
        ":17: ruth.usfm: “Boaz” was left (in a reference, remark or attribute)",
    ]


@pytest.mark.parametrize("seed", range(4))
async def test_a_rename_there_and_back_restores_every_byte(editor, project, seed):
    chance = random.Random(seed)
    names = ["Boaz", "Naomi", "Ruth", "Elimelech", "Mahlon", "Judah"]
    dress = ["{}", "{}’s", "\\pn {}\\pn*", "\\w {}|lemma\\w*", "“{}”", "{}\\f + \\ft or {}\\f*"]
    words = [chance.choice(dress).format(word, word) if word in names else word for word in RUTH.split(" ")]
    text = " ".join(words).replace("They wept.", f"{chance.choice(names).upper()} wept.")
    ruth = editor.open(project / "ruth.usfm", text.replace("\n", chance.choice(["\n", "\r\n"])))
    table = editor.open(project / "names.yaml", language="yaml")
    before = ruth.text, table.text
    for old in names:
        at = chance.randrange(1, len(old) + 1)
        new = old[:at] + chance.choice(["é", "e\u0301", "zz", "ŋʼa", "𐐨"]) + old[at + chance.randrange(3) :]
        start = ruth.position(ruth.text.index(old) + 1)
        for name in (new, old):
            edit = await editor.client.text_document_rename_async(types.RenameParams(ruth.id, start, name))
            assert editor.apply(edit)
            assert ((ruth.text, table.text) == before) == (name == old), (old, new)


async def test_a_rename_ends_for_someone_who_keeps_typing_and_fits_the_text_of_its_version(editor, ruth):
    await ruth.marks()
    params = types.RenameParams(ruth.id, ruth.find("Bo|az told").start, "Booz")
    renaming = asyncio.create_task(editor.ask("textDocument/rename", params))
    texts = {ruth.version: ruth.text}
    await editor.ask("onoma/score", {"uri": "untitled:none"})
    while not renaming.done():
        ruth.type("called", "called so, or")
        texts[ruth.version] = ruth.text
        await editor.ask("onoma/score", {"uri": "untitled:none"})
    book = renaming.result().document_changes[-1]
    ruth.splice(0, len(ruth.text), text := texts[book.text_document.version])
    ruth.apply(book.edits)
    assert ruth.text == text.replace("Boaz", "Booz")
