import pytest

from lsp.drafts import RUTH, TABLE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SLIPS = RUTH.replace("Boaz told", "Baoz told").replace("Boaz asked", "Bhoaz asked")


@pytest.fixture
def slips(editor, project):
    return editor.open(project / "ruth.usfm", SLIPS)


async def test_one_previewed_edit_settles_the_text_and_the_table(editor, project, slips):
    agenda = await editor.ask("onoma/review", {"uri": slips.uri})
    assert (agenda.left, agenda.question.name) == (1, "Boaz")
    await editor.execute("onoma.settle", {"uri": slips.uri, "id": "H1162", "note": "As in [Matthew](x)."})
    assert (slips.text, editor.previews) == (RUTH, ["Settle Boaz"])
    assert r"Note on Boaz: As in \[Matthew\](x)." in await slips.hover("Bo|az told")
    assert (await editor.ask("onoma/review", {"uri": slips.uri})).question is None


async def test_a_skipped_name_is_still_counted(editor, slips):
    agenda = await editor.ask("onoma/review", {"uri": slips.uri, "passed": ["H1162"]})
    assert (agenda.left, agenda.question) == (1, None)


@pytest.mark.parametrize(
    ("decision", "shown", "undoing"),
    [
        ("Dismiss here", "Findings on Boaz are dismissed in RUT 2:8", "Take back the dismissal of Boaz"),
        ("Stop checking Boaz", "Boaz is not checked", "Check Boaz again"),
        ("Accept “Baoz”", "Chosen rendering “Boaz”", "No longer accept “Baoz”"),
    ],
)
async def test_a_decision_is_shown_and_taken_back_in_its_verse(project, slips, decision, shown, undoing):
    await slips.choose("Ba|oz", decision)
    assert shown in await slips.hover("Ba|oz")
    await slips.choose("Ba|oz", undoing)
    assert (project / "names.yaml").read_text() == TABLE
    await slips.marks(lambda marks: ("misspelled-name", "Baoz") in marks)


async def test_a_choice_is_taken_back(project, ruth):
    await ruth.choose("Bo|az told", "Take back the choice of “Boaz”")
    assert "Boaz" not in (project / "names.yaml").read_text()
