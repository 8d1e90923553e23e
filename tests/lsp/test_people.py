"""Hover, completion, references, rename and choices follow the person under the cursor."""

import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

JOHN = """\\id JHN
\\c 11
\\v 1 Lazarus lay ill in Bethany, where Mary lived with her sister Martha.
\\v 19 Many Jews had come to console Martha and Mary.
\\v 20 Martha went out to Jesus, while Mary stayed in.
\\s Mary goes out
\\v 28 She left to call her sister Mary aside.
\\v 29 Hearing it, Mary hurried to him.
\\c 20
\\v 1 Mary Magdalene reached the tomb before dawn.
\\v 11 Mary stood outside in tears.
\\v 14 Mary turned, and saw Jesus there.
"""
TABLE = """concepts:
  G3137: {rendering: Mary}
  G3136: {rendering: Martha}
  G2424: {rendering: Jesus}
"""


@pytest.fixture
def john(editor, tmp_path):
    (tmp_path / "names.yaml").write_text(TABLE)
    return editor.open(tmp_path / "john.usfm", JOHN)


async def test_the_hover_says_who_this_is_and_who_else_is_there(john):
    assert "This is Mary, sister of Martha." in await john.hover("while Ma|ry")
    supplied = await john.hover("Hearing it, Ma|ry")
    assert "This is Mary, sister of Martha." in supplied
    assert "Jesus, of Nazareth" in supplied.partition("Referred to:")[2]
    assert "This is Mary, Magdalene." in await john.hover("Ma|ry turned")


async def test_completion_offers_those_whom_the_verse_refers_to(editor, john):
    john.type("hurried to [him]", "Je")
    params = types.CompletionParams(john.id, john.find("hurried to Je|").start)
    item, *_ = (await editor.client.text_document_completion_async(params)).items
    assert (item.label, item.detail.endswith("the verse refers to them")) == ("Jesus", True)


async def test_references_are_those_of_the_person(editor, john):
    params = types.ReferenceParams(types.ReferenceContext(False), john.id, john.find("Ma|ry stood").start)
    await john.diagnostics()
    found = await editor.client.text_document_references_async(params)
    assert [each.range.start.line for each in found] == [9, 10, 11]


async def test_rename_leaves_the_other_bearers_and_their_entry(editor, john, tmp_path):
    await john.diagnostics()
    await john.rename("Hearing it, Ma|ry", "Mariam")
    bethany, tomb = JOHN.split("\\c 20")
    assert john.text == bethany.replace("Mary", "Mariam") + "\\c 20" + tomb
    table = editor.buffers[(tmp_path / "names.yaml").as_uri()].text
    assert "G3137: {rendering: Mary}" in table
    assert "Mary@LUK.10.39" in table
    assert "Left 3 (someone else of that name)" in editor.messages[-1].message
    assert not [each for each in await john.diagnostics() if "Mar" in each.message and each.severity < 3]


async def test_a_quick_fix_chooses_for_one_bearer(john, tmp_path):
    john.type("[Mary] stood", "Mery")
    await john.diagnostics(lambda found: any("Mery" in each.message for each in found))
    await john.choose("Me|ry", "Make “Mery” the chosen rendering of Mary, Magdalene, only")
    table = (tmp_path / "names.yaml").read_text()
    assert "G3137: {rendering: Mary}" in table
    assert "Mary@MAT.27.56" in table
