import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_slip_in_a_heading_has_its_fix_and_hover(ruth):
    ruth.type("|\\v 3", "\\s1 Elimalech dies\n\\p\n")
    assert [action.title for action in await ruth.actions("Elima|lech")][:2] == [
        "Replace with “Elimelech”",
        "Accept “Elimalech” as a form of Elimelech",
    ]
    hover = await ruth.hover("Elima|lech")
    assert "Elimelech" in hover and "Name score" not in hover
    await ruth.choose("Elima|lech", "Replace with “Elimelech”")
    assert "\\s1 Elimelech dies\n" in ruth.text
    assert await ruth.marks() == []


async def test_a_finding_in_a_note_is_dismissed_there(ruth):
    ruth.type("Naomi, died.|", "\\f + \\ft Elimalech was old.\\f*")
    await ruth.choose("Elima|lech", "Dismiss here: RUT 1:3 note is right as it is")
    assert await ruth.diagnostics(lambda diagnostics: not diagnostics) == []
