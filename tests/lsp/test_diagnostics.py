import pytest
from lsprotocol import types

from lsp.drafts import GLOSSARY, RUTH, TABLE
from lsp.editor import started
from onoma.lsp.state.diagnostics import FEW

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_a_wrong_name_is_marked_and_fixed_in_each_position_encoding(project, encoding):
    text = RUTH.replace("\\v 3 Then", "\\v 3 Thén\u2028 𐐀\x85 \f😀").replace("\n", "\r\n")
    async with started(encoding=encoding) as editor:
        ruth = editor.open(project / "ruth.usfm", text)
        assert await ruth.marks() == []
        ruth.type("😀 [Elimelech]", "Boaz")
        assert await ruth.marks() == [("wrong-name", "Boaz")]
        assert "Naomi" in (await ruth.hover("husband of Na|omi")).splitlines()[0]
        await ruth.choose("Boaz, the hus|band", "Replace with “Elimelech”")
        assert await ruth.marks() == []
        assert ruth.text == text


async def test_a_missing_name_is_marked_on_the_verse_number(ruth):
    ruth.type("[Orpah] kissed", "One")
    assert await ruth.marks() == [("missing-name", "\\v 14")]


async def test_saving_publishes_again_and_closing_clears(editor, ruth):
    ruth.type("[Boaz] told", "Baoz")
    await ruth.diagnostics()
    editor.published.clear()
    ruth.save()
    assert await ruth.marks() == [("misspelled-name", "Baoz")]
    ruth.close()
    await editor.wait(lambda: not editor.published[-1].diagnostics)


async def test_queued_edits_are_checked_together(editor, ruth):
    await ruth.diagnostics()
    for _ in range(300):
        ruth.type("They wept|", "!")
    assert await ruth.marks() == []
    assert len(editor.published) < 300


async def test_where_only_a_save_checks_typing_publishes_nothing(editor, ruth):
    editor.configure(checkOn="save")
    await ruth.diagnostics()
    ruth.type("[Boaz] told", "Baoz")
    assert (await ruth.actions("Ba|oz"))[0].title == "Replace with “Boaz”"
    await editor.catch_up()
    assert {each.version for each in editor.published if each.uri == ruth.uri} == {1}
    ruth.save()
    assert await ruth.marks() == [("misspelled-name", "Baoz")]


async def test_a_file_with_many_hints_shows_those_of_edited_lines(editor, tmp_path):
    count = FEW + 1
    (tmp_path / "names.yaml").write_text(GLOSSARY)
    (tmp_path / "onoma.yaml").write_text("source: en.txt\nlearn: false\n")
    (tmp_path / "en.txt").write_text("".join(f"London, old London, in {n}.\n" for n in range(count)))
    draft = editor.open(tmp_path / "es.txt", "".join(f"La vieja Londres en {n}.\n" for n in range(count)))
    assert await draft.diagnostics() == []
    draft.type("en 7|.", " ya")
    assert [(each.range.start.line, each.severity) for each in await draft.diagnostics()] == [(7, 4)]
    editor.configure(show="all")
    await draft.diagnostics(lambda diagnostics: len(diagnostics) == count)
    editor.configure(show="warnings")
    await draft.diagnostics(lambda diagnostics: not diagnostics)


async def test_a_broken_table_is_marked_while_the_last_good_one_stays(editor, project, ruth):
    ruth.type("May \\nd [Yahweh]\\nd* give", "Jehovah")
    table = editor.open(project / "names.yaml", language="yaml")
    assert await table.diagnostics() == []
    table.type("[reject]:", "rejcet")
    [mistake] = await table.diagnostics()
    assert "rejcet" in mistake.message
    assert table.under(mistake.range).strip() == "rejcet: [Jehovah]"
    ruth.type("They wept|", "!")
    assert await ruth.marks() == [("rejected-rendering", "Jehovah")]
    table.type("[rejcet]:", "accept")
    await ruth.marks(lambda marks: not marks)


@pytest.mark.parametrize("is_open", [False, True])
async def test_a_table_that_changes_on_disk_is_noticed_without_a_watcher(editor, project, ruth, is_open):
    if is_open:
        await editor.open(project / "names.yaml", language="yaml").diagnostics()
    await ruth.diagnostics()
    (project / "names.yaml").write_text(TABLE.replace("Orpah}", "Orfa, reject: [Orpah]}"))
    assert await ruth.marks(bool) == [("rejected-rendering", "Orpah")] * 2


async def test_closed_settings_with_a_mistake_are_reported_until_mended(editor, project, ruth):
    settings = project / "onoma.yaml"
    await ruth.diagnostics()
    settings.write_text("language: en\nlaern: false\n")
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    await editor.wait(lambda: editor.closed_diagnostics(settings) and editor.messages)
    assert editor.closed_diagnostics(settings)[0].range.start.line == 1
    assert [message.message[:13] for message in editor.messages] == ["onoma.yaml:2:"]
    settings.write_text("learn: false\n")
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    await editor.wait(lambda: not editor.closed_diagnostics(settings))


@pytest.mark.parametrize("name", ["README.txt", "requirements.txt", "shopping.txt", "main.py", "ci.yaml"])
async def test_a_file_that_is_no_translation_gets_nothing(editor, project, name):
    other = editor.open(project / name, "Boaz and Jehovah\n", "plaintext")
    other.type("Boaz|", " again")
    assert await other.hover("Bo|az") is None
    assert await other.actions("Bo|az") == []
    assert await editor.ask("onoma/score", {"uri": other.uri}) is None
    await editor.catch_up()
    assert (editor.published, editor.messages) == ([], [])


async def test_two_spellings_of_a_uri_are_one_file(editor, project):
    uri = (project / "rút.usfm").as_uri()
    ruth = editor.open(uri.replace("%C3%BA", "%c3%ba"), RUTH.replace("Boaz told", "Baoz told"))
    assert await ruth.marks() == [("misspelled-name", "Baoz")]
    assert (await editor.ask("onoma/score", {"uri": uri})).findings == 1


async def test_a_new_file_is_checked_with_the_workspace_table(project):
    async with started(folders=[project]) as editor:
        new = editor.open("untitled:Untitled-1", "", "plaintext")
        new.type(
            "|", "\\id RUT\n\\c 4\n\\v 14 They said to Naomi, “Praise Jehovah.” May he be known in Israel.\n"
        )
        assert ("rejected-rendering", "Jehovah") in await new.marks()
        await new.choose("Jeho|vah", "Accept “Jehovah”")
        await new.marks(lambda marks: ("rejected-rendering", "Jehovah") not in marks)
    assert sorted(path.name for path in project.iterdir()) == ["names.yaml", "onoma.yaml", "ruth.usfm"]


async def test_a_new_file_with_no_workspace_gets_fixes_but_no_decisions(editor):
    new = editor.open("untitled:Untitled-2", RUTH.replace("They took the road", "Boaz took the road"))
    assert [action.title for action in await new.actions("Bo|az took")] == ["Remove “Boaz”"]


async def test_each_project_has_its_own_table(editor, project, ruth):
    other = project / "other"
    other.mkdir()
    (other / "onoma.yaml").write_text("learn: false\n")
    (other / "names.yaml").write_text(TABLE.replace("Orpah}", "Orfa, reject: [Orpah]}"))
    assert await editor.open(other / "ruth.usfm", RUTH).marks() == [("rejected-rendering", "Orpah")] * 2
    assert await ruth.marks() == []


async def test_a_new_table_above_the_folder_takes_the_file_in(editor, tmp_path):
    (tmp_path / "books").mkdir()
    ruth = editor.open(tmp_path / "books" / "ruth.usfm", RUTH)
    await ruth.diagnostics()
    (tmp_path / "names.yaml").write_text(TABLE.replace("Orpah}", "Orfa, reject: [Orpah]}"))
    await ruth.marks(lambda marks: ("rejected-rendering", "Orpah") in marks)


async def test_a_file_that_the_editor_misread_gets_the_cause_and_no_fixes(editor, project):
    text = RUTH.replace("Boaz told", "Baoz told")
    (project / "ruth.usfm").write_bytes(text.encode("cp1252"))
    ruth = editor.open(project / "ruth.usfm", text.encode("cp1252").decode(errors="replace"))
    [diagnostic] = await ruth.diagnostics()
    assert diagnostic.message.startswith("This file is saved as cp125")
    assert await ruth.actions("Ba|oz") == []
    ruth.splice(0, len(ruth.text), text)
    assert await ruth.marks() == [("misspelled-name", "Baoz")]


@pytest.mark.parametrize(("place", "typed"), [('"|Ve', "Ya "), ('"Ve", |', "\n")])
async def test_the_diagnostics_of_other_messages_follow_an_edit(editor, tmp_path, place, typed):
    (tmp_path / "names.yaml").write_text(GLOSSARY)
    (tmp_path / "en.json").write_text('{"a": "Go", "b": "London",\n"c": "London"}')
    draft = editor.open(tmp_path / "es.json", '{"a": "Ve", "b": "London",\n"c": "London"}')
    await draft.diagnostics(lambda diagnostics: len(diagnostics) == 2)
    draft.type(place, typed)
    ranges = [each.range for each in await draft.diagnostics()]
    marked = [draft.text[draft.offset(each.start) : draft.offset(each.end)] for each in ranges]
    assert marked == ["London", "London"]
