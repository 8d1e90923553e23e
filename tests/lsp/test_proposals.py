import pytest
from lsprotocol import types

from onoma import scripture

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def draft(editor, tmp_path):
    """The team writes s for z, and has not come to Boaz."""
    people = [
        each for each in scripture.catalogue().values() if each.kind == "person" and each.name.isalpha()
    ]
    names = [each for each in people[:600:2] if each.name != "Boaz"]
    entries = (f"  {each.id}: {{rendering: {each.name.replace('z', 's')}}}\n" for each in names)
    (tmp_path / "names.yaml").write_text(f"version: 1\nconcepts:\n{''.join(entries)}")
    (tmp_path / "ruth.usfm").write_text("\\id RUT\n\\c 2\n\\p\n\\v 5 then asked the foreman.\n\\v 11 \n")
    return editor.open(tmp_path / "ruth.usfm")


async def test_a_proposal_is_marked_wherever_it_is_offered(draft):
    await draft.diagnostics(bool)
    assert "Boaz has no rendering yet. Proposed from the other names: “Boas”" in await draft.hover("|\\v 5")

    params = types.CompletionParams(draft.id, draft.find("\\v 11 |").start)
    first, *_ = (await draft.editor.client.text_document_completion_async(params)).items
    assert (first.label, first.preselect) == ("Boas", None)
    assert first.detail.endswith("a proposed spelling")

    action = await draft.action("then |asked", "Insert “Boas”")
    assert action.title.endswith("(a proposed spelling)") and not action.is_preferred
