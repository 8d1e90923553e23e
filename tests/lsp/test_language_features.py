import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from lsprotocol import types
from markdown_it import MarkdownIt

from lsp.drafts import GLOSSARY, MATTHEW, RUTH, TABLE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def completions(buffer, pattern):
    params = types.CompletionParams(buffer.id, buffer.find(pattern).start)
    answer = await buffer.editor.client.text_document_completion_async(params)
    return sorted(answer.items, key=lambda item: item.sort_text) if answer else []


async def test_hover_on_a_name_tells_all_that_is_known_of_it(editor, tmp_path):
    (tmp_path / "names.yaml").write_text("version: 1\nconcepts:\n  H1162: {rendering: Boaz}\n")
    ruth = editor.open(tmp_path / "ruth.usfm", RUTH)
    heading, standing, forms = (await ruth.hover("Bo|az told")).split("\n\n")[:3]
    assert heading.startswith("**Boaz** ב")
    assert heading.endswith("person · H1162 · This is Boaz, husband of Ruth.")
    assert standing == "Chosen rendering “Boaz”, decided in names.yaml. Rendered in 3 of 3 places."
    assert forms == "Forms: “Boaz” used 3×."
    assert "Rendering “Naomi”, guessed from the draft" in await ruth.hover("Na|omi said")


async def test_hover_anywhere_in_a_verse_ticks_its_names_and_measures_it(project, editor):
    (project / "onoma.yaml").write_text("learn: false\nfunction_words: [they, her, but, on, she]\n")
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("Orpah kissed", "She kissed"))
    names, density, table, people = (await ruth.hover("but Ruth he|ld")).split("\n\n")
    assert names == "**RUT 1:14** ✗ Orpah · ✓ Ruth"
    assert people.startswith("**Referred to:** Naomi")
    rows = {title: cells for line in table.splitlines() for title, *cells in [re.split("  +", line)]}
    assert rows[""] == ["Verse", "Chapter", "Book"]
    assert rows["Name score"] == ["50", "96", "97"]
    assert rows["Lexical variety"][0] == "1.00"
    assert rows["Length against the source"][0].endswith("%")
    line, address = re.fullmatch(r"(.*) \[More\]\((.*)\)", density).groups()
    assert line.startswith("Lexical density 0.50: fewer content words than is usual in this book (0.")
    assert "the project's list" in Path(url2pathname(urlparse(address).path)).read_text(encoding="utf-8")
    assert "Name score" not in await ruth.hover("but Ru|th held")
    assert (await ruth.hover("\\v 11|")).startswith("**RUT 2:11** ✗ Boaz\n\n")
    assert await ruth.hover("\\i|d") is None


async def test_hover_lists_names_as_the_team_renders_them(editor, tmp_path):
    table = "version: 1\nconcepts:\n  H458: {rendering: Elimelec}\n  H5281: {rendering: نعمي}\n"
    (tmp_path / "names.yaml").write_text(table, encoding="utf-8")
    ruth = editor.open(tmp_path / "ruth.usfm", "\\id RUT\n\\c 1\n\\v 3 Murió el marido de نعمي.\n")
    assert (await ruth.hover("Mur|ió")).startswith("**RUT 1:3** ✗ Elimelec · ✓ نعمي\u200e\n")


async def test_text_in_a_hover_stays_text(editor, tmp_path):
    source = "# London ![x](y) [a](command:b) *c* `d` <b e> & www.example.org | $(zap)"
    (tmp_path / "names.yaml").write_text(GLOSSARY)
    (tmp_path / "onoma.yaml").write_text("source: en.txt\nlearn: false\n")
    (tmp_path / "en.txt").write_text(source + "\n")
    hover = await editor.open(tmp_path / "es.txt", "En Londres.\n").hover("E|n")
    [quote] = [block for block in hover.split("\n\n") if block.startswith(">")]
    _, _, inline, *_ = MarkdownIt().parse(quote)
    assert [(token.type, token.content) for token in inline.children] == [("text", source)]


async def test_completion_offers_the_missing_name_first(ruth):
    ruth.type("[Orpah] kissed", "")
    assert [item.label for item in await completions(ruth, "again. | kissed")] == ["Orpah", "Ruth", "Naomi"]
    ruth.type("again. | kissed", "or")
    [item] = await completions(ruth, "again. or| kissed")
    ruth.apply([item.text_edit])
    assert ruth.text == RUTH


async def test_completion_works_in_an_empty_verse_and_knows_other_names(ruth):
    ruth.type("\\v 11|", " ")
    assert [item.label for item in await completions(ruth, "\\v 11 |")][:2] == ["Boaz", "Ruth"]
    ruth.type("\\v 11 |", "Then Mah")
    assert [item.label for item in await completions(ruth, "Then Mah|")] == ["Boaz", "Mahlon"]
    ruth.type("Then [Mah]", "\\n")
    assert await completions(ruth, "Then \\n|") == []


async def test_definition_is_the_entry_in_the_table(editor, project, ruth):
    params = types.DefinitionParams(ruth.id, ruth.find("Bo|az told").start)
    [entry] = await editor.client.text_document_definition_async(params)
    assert entry.uri == (project / "names.yaml").as_uri()
    assert TABLE.splitlines()[entry.range.start.line] == "  H1162:"


async def test_references_find_every_form_in_both_testaments(editor, project):
    (project / "matthew.usfm").write_text(MATTHEW)
    (project / "names.yaml").write_text(TABLE + "  G1003: {rendering: Boaz}\n")
    ruth = editor.open(project / "ruth.usfm", RUTH.replace("Boaz asked", "Baoz asked"))
    params = types.ReferenceParams(types.ReferenceContext(False), ruth.id, ruth.find("Bo|az told").start)
    places = await editor.client.text_document_references_async(params)
    editor.open(project / "matthew.usfm")
    assert [editor.buffers[each.uri].under(each.range) for each in places] == ["Boaz"] * 3 + ["Baoz", "Boaz"]


async def test_the_outline_lists_chapters_with_their_findings(editor, ruth):
    ruth.type("[Boaz] told", "Baoz")
    chapters = await editor.client.text_document_document_symbol_async(types.DocumentSymbolParams(ruth.id))
    assert [(each.name, each.detail) for each in chapters] == [("RUT 1", None), ("RUT 2", "1 to look at")]


async def test_inlay_hints_are_optional_and_also_fill_empty_verses(editor, ruth):
    ruth.type("[Boaz] told", "He")
    params = types.InlayHintParams(
        ruth.id, types.Range(ruth.find("He to|ld").start, ruth.find("\\v 11|").start)
    )
    assert not await editor.client.text_document_inlay_hint_async(params)
    editor.configure(inlayHints=True)
    hints = await editor.client.text_document_inlay_hint_async(params)
    assert [(hint.label, hint.position) for hint in hints] == [
        ("✗ Boaz · ✓ Ruth", ruth.find("his field.|").start),
        ("Boaz", ruth.find("\\v 11|").start),
    ]
