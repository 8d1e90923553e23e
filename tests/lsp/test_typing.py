import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

VERSE = "Boaz told Ruth to stay in his field."


async def keys(buffer, at, text):
    """Type letter by letter, and give the warnings that each key left."""
    seen = []
    for offset, letter in enumerate(text, at):
        buffer.splice(offset, offset, letter)
        seen += await buffer.marks()
    return seen


@pytest.fixture
def emptied(ruth):
    at = ruth.text.index(VERSE)
    ruth.type(VERSE, "")
    return at


async def test_a_verse_that_is_typed_rightly_never_gets_a_warning(ruth, emptied):
    assert await keys(ruth, emptied, VERSE) == []


async def test_a_slip_is_marked_once_the_cursor_has_left_it(ruth, emptied):
    assert await keys(ruth, emptied, "Then Baoz") == []
    assert await keys(ruth, emptied + 9, " ") == [("misspelled-name", "Baoz")]


async def test_a_name_is_missed_when_the_verse_is_complete(ruth, emptied):
    assert (
        await keys(ruth, emptied, "Boaz spoke. He told her to stay in his field, and to go nowhere else")
        == []
    )
    assert [code for code, _ in await keys(ruth, ruth.text.index("else") + 4, ".")] == ["missing-name"]


@pytest.mark.parametrize("leave", ["save", "edit", "cursor"])
async def test_a_name_is_missed_when_the_verse_is_left(ruth, emptied, leave):
    ruth.splice(emptied, emptied, "Then he")
    assert await ruth.marks() == []
    if leave == "save":
        ruth.save()
    elif leave == "edit":
        ruth.type("the |road", "long ")
    else:
        await ruth.actions("the |road")
    await ruth.marks(lambda marks: ("missing-name", "\\v 8") in marks)


async def test_an_automatic_save_does_not_end_the_verse(editor, ruth, emptied):
    ruth.splice(emptied, emptied, "Then he")
    reason = types.TextDocumentSaveReason.AfterDelay
    editor.client.text_document_will_save(types.WillSaveTextDocumentParams(ruth.id, reason))
    ruth.save()
    await editor.catch_up()
    assert await ruth.marks() == []


async def test_a_slip_at_the_cursor_is_marked_after_a_pause(ruth):
    ruth.type("Bo|az told", "h")
    assert await ruth.marks() == []
    await ruth.marks(lambda marks: marks)


async def test_the_score_stands_still_while_a_verse_is_typed(editor, ruth, emptied):
    scores = set()
    for offset, letter in enumerate(" Boaz told Ru"):
        scores.add((await editor.ask("onoma/score", {"uri": ruth.uri})).nameScore)
        ruth.splice(emptied + offset, emptied + offset, letter)
    assert len(scores) == 1


async def test_the_menu_leads_with_the_word_at_the_cursor(ruth):
    ruth.type("Elimelech, with Naomi, Mahlon and Chilion", "Elimelehc, with Noami, Mahlno and Chiloin")
    actions = await ruth.actions("Mah|lno")
    assert [action.title for action in actions if action.is_preferred] == [actions[0].title]
    assert actions[0].title == "Replace with “Mahlon”"
    assert len(actions) <= 10


async def test_the_menu_does_not_lead_with_deleting_on_weak_evidence(ruth):
    ruth.type("who [she] was", "Ruth")
    actions = await ruth.actions("who Ru|th was")
    assert [action.title[:7] for action in actions[:2]] == ["Dismiss", "Remove "]
    assert not any(action.is_preferred for action in actions)
