import pytest
from lsprotocol import types

from lsp.drafts import RUTH
from lsp.editor import started

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_menu_is_in_a_translators_words_anywhere_in_the_verse(ruth):
    ruth.type("Then [Elimelech]", "Boaz")
    for place in ("|\\v 3", "Then Bo|az", "Naomi, died.|"):
        actions = await ruth.actions(place)
        assert [action.title for action in actions] == [
            "Replace with “Elimelech”",
            "Accept “Boaz” as a form of Elimelech",
            "Dismiss here: RUT 1:3 is right as it is (Elimelech)",
            "Stop checking Elimelech",
        ]
        assert [action.title for action in actions if action.is_preferred] == ["Replace with “Elimelech”"]
    assert await ruth.actions("They took the ro|ad") == []


@pytest.mark.parametrize(
    ("cursor", "verse"),
    [
        ("again. |She", "They wept again. Orpah She kissed"),
        ("again. She|", "They wept again. She Orpah kissed"),
        ("again. She[ ]kissed", "They wept again. She Orpah kissed"),
    ],
)
async def test_a_missing_name_goes_in_at_the_cursor(ruth, cursor, verse):
    ruth.type("[Orpah] kissed", "She")
    await ruth.choose(cursor, "Insert “Orpah”")
    assert f"\\v 14 {verse} her, but Ruth held on.\n" in ruth.text
    assert await ruth.marks() == []


async def insertions(buffer, place):
    return [
        each.title for each in await buffer.actions(place) if each.title.startswith(("Insert", "Replace"))
    ]


async def test_a_missing_name_is_not_put_at_a_guessed_place(ruth):
    ruth.type("[Orpah] kissed", "She")
    assert await insertions(ruth, "[\\v 14]") == []
    assert await insertions(ruth, "She ki|ssed") == ["Insert “Orpah” between “kissed” and “her”"]


async def test_a_missing_name_goes_into_a_hole_and_never_in_bulk(editor, project):
    (project / "ruth 4.usfm").write_text("\\id RUT\n\\c 4\n\\v 3 It is the field of Elimelech, sold by .\n")
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("husband of Naomi", "husband of "))
    assert await insertions(ruth, "[\\v 3]") == ["Insert “Naomi” between “of” and “, died”"]
    await ruth.choose("[\\v 3]", "Insert")
    assert ruth.text == RUTH


async def test_a_supplied_name_is_not_overwritten_when_the_missing_one_has_left_a_hole(ruth):
    ruth.type("husband of [Naomi, died]", ", died before Mahlon")
    offers = await insertions(ruth, "before Mah|lon")
    assert offers[0] == "Insert “Naomi” between “of” and “, died”"
    assert not [title for title in offers if title.startswith("Replace")]


async def test_another_name_is_neither_replaced_nor_removed_in_bulk(editor, project):
    (project / "ruth 4.usfm").write_text("\\id RUT\n\\c 4\n\\v 8 He told Orpah to buy it.\n")
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("Boaz", "Orpah").replace("the road", "Chilion"))
    titles = [each.title for place in ("Or|pah told", "took Chi|lion") for each in await ruth.actions(place)]
    assert {"Replace with “Boaz”", "Remove “Chilion”"} <= set(titles)
    assert not [title for title in titles if "throughout" in title]


async def test_a_correction_throughout_leaves_and_lists_verses_whose_source_lacks_the_name(editor, project):
    (project / "ruth 4.usfm").write_text("\\id RUT\n\\c 4\n\\v 4 Buy it, by Jehovah.\n")
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("Yahweh", "Jehovah"))
    await ruth.choose("Jeh|ovah", "Correct “Jehovah” to “Yahweh”, throughout the project")
    assert [buffer.text for buffer in editor.buffers.values()] == [RUTH]
    assert editor.messages[-1].message.endswith(
        "3. Files changed: 1. Left for a look of their own (1): RUT 4:4."
    )


async def test_an_inserted_name_is_removed_with_its_markup_and_space(ruth):
    ruth.type("road |to Judah", "\\nd Yahweh\\nd* ")
    await ruth.choose("They took| the road", "Remove “Yahweh”")
    assert ruth.text == RUTH


async def test_a_fix_for_an_old_version_is_refused(editor, ruth):
    ruth.type("[Boaz] told", "Baoz")
    action = await ruth.action("Ba|oz", "Replace")
    ruth.type("|\\c 1", "\n")
    assert not editor.apply(action.edit)


async def test_one_fix_goes_through_the_file_or_the_project(editor, project):
    (project / "ruth 4.usfm").write_bytes(b"\\id RUT\r\n\\c 4\r\n\\v 8 He told Baoz to buy it.\r\n")
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("Boaz", "Baoz"))
    await ruth.choose("Ba|oz told", "Correct “Baoz” to “Boaz”, throughout this file (3 places)")
    assert ruth.text == RUTH
    ruth.type("[Boaz] told", "Baoz")
    await ruth.choose("Ba|oz told", "Correct “Baoz” to “Boaz”, throughout the project")
    assert [buffer.text for buffer in editor.buffers.values()] == [
        RUTH,
        "\\id RUT\r\n\\c 4\r\n\\v 8 He told Boaz to buy it.\r\n",
    ]
    assert editor.previews == [
        "Correct “Baoz” to “Boaz”, throughout this file (3 places)",
        "Correct “Baoz” to “Boaz”",
    ]


async def test_a_closed_file_in_a_code_page_is_not_handed_to_the_editor(editor, project):
    text = "\\id RUT\n\\c 4\n\\v 8 Él dijo a Baoz: «Cómpralo tú», y se quitó la sandalia.\n"
    (project / "ruth 4.usfm").write_bytes(text.encode("cp1252"))
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("Boaz told", "Baoz told"))
    with pytest.raises(Exception, match=r"ruth 4\.usfm: This file is saved as cp125"):
        await ruth.choose("Ba|oz told", "Correct “Baoz” to “Boaz”, throughout the project")


@pytest.mark.parametrize("kind", ["source.fixAll.onoma", "source.fixAll", "source"])
async def test_fix_all_applies_the_safe_fixes_and_no_others(editor, project, kind):
    slipped = RUTH.replace("Boaz told", "Baoz told")
    ruth = editor.open(project / "ruth.usfm", slipped.replace("Yahweh", "Jehovah"))
    [action] = await ruth.actions("|\\id", only=[kind])
    assert action.kind == "source.fixAll.onoma"
    await editor.perform(action)
    assert (ruth.text, editor.previews) == (slipped, [])
    assert await ruth.actions("Ba|oz", only=[kind]) == []


async def test_a_plain_editor_gets_commands_and_plain_text(project):
    async with started({"workspace": {"applyEdit": True}}) as editor:
        ruth = editor.open(project / "ruth.usfm", RUTH.replace("Boaz told", "Baoz told"))
        assert await ruth.marks() == [("misspelled-name", "Baoz")]
        action = await ruth.action("Ba|oz", "Replace with “Boaz”")
        assert action.command == "onoma.applyFix"
        await editor.perform(action)
        assert ruth.text == RUTH
        assert (await ruth.hover("Bo|az told")).startswith("Boaz ")
        outline = await editor.ask("textDocument/documentSymbol", types.DocumentSymbolParams(ruth.id))
        assert [(symbol.name, symbol.location.range.start.line) for symbol in outline] == [
            ("RUT 1", 1),
            ("RUT 2", 14),
        ]
        assert (editor.progress, editor.refreshes, editor.registrations) == ([], [], [])
