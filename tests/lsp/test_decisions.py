import asyncio

import pytest
import yaml

from lsp.drafts import RUTH, TABLE
from lsp.editor import started

pytestmark = pytest.mark.asyncio(loop_scope="session")

ACCEPTED = TABLE.replace("rendering: Boaz\n", "rendering: Boaz\n    accept: [Baoz]\n")
NOTE = "# Ask the consultant.\n"


@pytest.fixture
def slip(editor, project):
    return editor.open(project / "ruth.usfm", RUTH.replace("Boaz told", "Baoz told"))


@pytest.fixture
def table(editor, project):
    return editor.open(project / "names.yaml", language="yaml")


def entry(text, concept):
    return yaml.safe_load(text)["concepts"][concept]


async def test_accepting_a_form_changes_one_line_of_the_table(project, slip):
    await slip.choose("Ba|oz", "Accept “Baoz” as a form of Boaz")
    assert (project / "names.yaml").read_text() == ACCEPTED
    await slip.marks(lambda marks: not marks)


@pytest.mark.parametrize(
    ("title", "decided"),
    [
        ("Make “Baoz” the chosen", {"rendering": "Baoz"}),
        ("Dismiss here", {"rendering": "Boaz", "dismiss": ["RUT 2:8"]}),
        ("Stop checking Boaz", {"rendering": "Boaz", "ignore": True}),
    ],
)
async def test_each_decision_settles_its_finding(project, slip, title, decided):
    await slip.choose("Ba|oz", title)
    assert entry((project / "names.yaml").read_text(), "H1162").items() >= decided.items()
    await slip.marks(lambda marks: ("misspelled-name", "Baoz") not in marks)


async def test_selected_words_become_the_rendering(project, ruth):
    ruth.type("[Orpah] kissed", "The other widow")
    await ruth.choose("The[ other widow] kissed", "Use “other widow” as the rendering of Orpah")
    assert entry((project / "names.yaml").read_text(), "H6204") == {"rendering": "other widow"}
    await ruth.marks(lambda marks: ("missing-name", "\\v 14") not in marks)


async def test_the_table_is_created_when_first_needed(editor, tmp_path):
    (tmp_path / "ruth.usfm").write_bytes(RUTH.replace("They took the road", "Boaz took the road").encode())
    ruth = editor.open(tmp_path / "ruth.usfm")
    assert "Boaz" in [ruth.under(each.range) for each in await ruth.diagnostics()]
    await ruth.choose("Bo|az took", "Dismiss here")
    assert entry((tmp_path / "names.yaml").read_text(), "H1162") == {"dismiss": ["RUT 1:7"]}
    await ruth.diagnostics(lambda diagnostics: all(ruth.under(each.range) != "Boaz" for each in diagnostics))


@pytest.mark.parametrize("is_open", [False, True])
async def test_decisions_in_quick_succession_all_arrive(editor, project, ruth, is_open):
    table = editor.open(project / "names.yaml", language="yaml") if is_open else None
    forms = ["Booz", "Boas", "Boz", "Buaz"]
    decisions = [{"uri": ruth.uri, "id": "H1162", "action": "accept", "value": form} for form in forms]
    await asyncio.gather(*(editor.execute("onoma.decide", decision) for decision in decisions))
    assert entry(table.text if table else (project / "names.yaml").read_text(), "H1162")["accept"] == forms
    assert len(editor.saves) == (len(forms) if is_open else 0)


async def test_unsaved_edits_in_the_table_survive_and_stay_unsaved(editor, project, slip, table):
    table.type("|# Settled", NOTE)
    await slip.choose("Ba|oz", "Accept")
    assert table.text == NOTE + ACCEPTED
    assert ((project / "names.yaml").read_text(), editor.saves) == (TABLE, [])
    await slip.marks(lambda marks: not marks)


@pytest.mark.parametrize("reverts_first", [False, True])
async def test_discarding_the_tables_edits_keeps_the_decision(editor, project, slip, table, reverts_first):
    table.type("|# Settled", NOTE)
    await slip.choose("Ba|oz", "Accept")
    if reverts_first:
        table.splice(0, len(table.text), TABLE)
    table.close()
    await editor.catch_up()
    assert (project / "names.yaml").read_text() == ACCEPTED


async def test_a_decision_that_the_user_undid_stays_undone(editor, project, slip, table):
    await slip.choose("Ba|oz", "Accept")
    table.splice(0, len(table.text), TABLE)
    table.close()
    await editor.catch_up()
    assert (project / "names.yaml").read_text() == TABLE


async def test_an_unsaved_decision_is_written_when_the_session_ends(project):
    async with started() as editor:
        editor.open(project / "names.yaml", language="yaml")
        await editor.open(project / "ruth.usfm", RUTH.replace("Boaz told", "Baoz told")).choose(
            "Ba|oz", "Accept"
        )
    assert (project / "names.yaml").read_text() == ACCEPTED


async def test_an_editor_that_takes_no_edits_cannot_save_over_a_decision(project):
    async with started({}) as editor:
        table = editor.open(project / "names.yaml", NOTE + TABLE, "yaml")
        slip = editor.open(project / "ruth.usfm", RUTH.replace("Boaz told", "Baoz told"))
        await slip.choose("Ba|oz", "Accept")
        assert (project / "names.yaml").read_text() == ACCEPTED
        table.save()
        await slip.marks(lambda marks: not marks)
        assert (project / "names.yaml").read_text() == NOTE + ACCEPTED


async def test_a_table_of_a_newer_version_is_never_rewritten(editor, project, slip):
    action = await slip.action("Ba|oz", "Accept")
    newer = TABLE.replace("version: 1", "version: 2")
    (project / "names.yaml").write_text(newer)
    with pytest.raises(Exception, match=r"not recorded.*names\.yaml:2.*version"):
        await editor.perform(action)
    assert (project / "names.yaml").read_text() == newer


async def test_where_only_a_save_checks_a_decision_still_shows_at_once(editor, slip):
    editor.configure(checkOn="save")
    await slip.diagnostics()
    slip.type("They wept|", "!")
    await slip.choose("Ba|oz", "Accept")
    await slip.marks(lambda marks: not marks)


async def test_a_choice_that_a_glossary_overrules_is_said_to_be_overruled(editor, project):
    (project / "onoma.yaml").write_text("learn: false\ntables: [house.yaml]\n")
    (project / "house.yaml").write_text("version: 1\nconcepts:\n  H1162: {rendering: Boaz}\n")
    await editor.execute(
        "onoma.decide", {"uri": project.as_uri(), "id": "H1162", "action": "choose", "value": "Booz"}
    )
    assert [each.message for each in editor.messages] == [
        "Chose “Booz” for Boaz (H1162, G1003).",
        "“Boaz” stays in use until you change it in house.yaml.",
    ]
