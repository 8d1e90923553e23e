"""What the server says of files that it does not use."""

import pytest

from lsp.drafts import RUTH

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_an_unused_glossary_is_offered_once(editor, project):
    (project / "glossary.csv").write_text("source,target\nOrpah,Orfa\nSamson,Sansón\n", "utf-8")
    ruth = editor.open(project / "ruth.usfm")
    await ruth.diagnostics()
    ruth.splice(0, len(ruth.text), RUTH + "\n")
    await ruth.diagnostics()
    assert ["looks like a glossary" in each.message for each in editor.messages] == [True]


async def test_conflict_markers_in_an_open_book_are_its_one_diagnostic(editor, project):
    ruth = editor.open(project / "ruth.usfm", RUTH + "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n")
    [diagnostic] = await ruth.diagnostics()
    assert "conflict markers" in diagnostic.message
    assert diagnostic.range.start.line == RUTH.count("\n")
