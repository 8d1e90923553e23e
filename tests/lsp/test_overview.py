import pytest
import yaml

from lsp.drafts import MATTHEW, RUTH

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_score_follows_the_text(editor, ruth):
    assert (await editor.ask("onoma/score", {"uri": ruth.uri})).nameScore == 100
    await editor.catch_up()
    editor.refreshes.clear()
    ruth.type("[Orpah] kissed", "She")
    score = await editor.ask("onoma/score", {"uri": ruth.uri})
    assert (score.label, score.sourceNames, score.matched, score.missing, score.findings) == (
        "RUT",
        33,
        32,
        1,
        1,
    )
    await editor.wait(lambda: editor.refreshes)
    assert not editor.refreshes[0].names


async def test_names_with_findings_come_first_and_lead_to_their_verses(editor, project, ruth):
    ruth.type("[Orpah] kissed", "She")
    [listed] = (await editor.ask("onoma/names", {})).projects
    assert listed.uri == project.as_uri()
    first = listed.names[0]
    assert (first.id, first.rendering, first.state, first.findings) == ("H6204", "Orpah", "decided", 1)
    rendered, missing = await editor.client.protocol.send_request_async(
        "onoma/verses", {"uri": listed.uri, "id": "H6204"}
    )
    assert (rendered["ref"], rendered["found"], rendered["finding"]) == ("RUT 1:4", "Orpah", None)
    assert (missing["finding"]["code"], missing["location"]["range"]["start"]["line"]) == ("missing-name", 13)


async def test_guesses_are_approved_one_or_all(editor, tmp_path):
    async def states():
        [listed] = (await editor.ask("onoma/names", {"uri": tmp_path.as_uri()})).projects
        return {name.id: name.state for name in listed.names}

    (tmp_path / "ruth.usfm").write_text(RUTH)
    sure = {concept for concept, state in (await states()).items() if state == "sure"}
    assert {"H5281", "H1162"} <= sure
    assert await editor.execute("onoma.approveGuesses", {"uri": tmp_path.as_uri(), "ids": ["H5281"]}) == {
        "approved": 1
    }
    assert yaml.safe_load((tmp_path / "names.yaml").read_text())["concepts"] == {
        "H5281": {"rendering": "Naomi"}
    }
    assert await editor.execute("onoma.approveGuesses", {"uri": tmp_path.as_uri()}) == {
        "approved": len(sure) - 1
    }
    assert {concept for concept, state in (await states()).items() if state == "decided"} == sure


async def test_checking_the_project_keeps_closed_files_current(editor, project):
    closed = project / "ruth.usfm"
    closed.write_text(RUTH.replace("Boaz told", "Baoz told"), encoding="utf-8")
    (project / "matthew.usfm").write_text("\\id MAT\n")
    assert await editor.execute("onoma.checkFiles", {"uri": project.as_uri()}) == {"files": 2, "findings": 1}
    assert [each.code for each in editor.closed_diagnostics(closed)] == ["misspelled-name"]
    assert editor.closed_diagnostics(closed)[0].message.startswith("RUT 2:8: ")
    ruth = editor.open(closed)
    await ruth.diagnostics()
    ruth.close()
    await editor.catch_up()
    await editor.wait(lambda: editor.closed_diagnostics(closed))
    await editor.execute("onoma.decide", {"uri": project.as_uri(), "id": "H1162", "action": "ignore"})
    await editor.wait(lambda: not editor.closed_diagnostics(closed))


async def test_the_report_is_written_and_only_as_html(editor, project, ruth):
    (project / "matthew.usfm").write_text(MATTHEW)
    page = project / "report.html"
    assert await editor.execute("onoma.writeReport", {"uri": ruth.uri, "output": page.as_uri()}) == {
        "uri": page.as_uri()
    }
    assert page.read_text(encoding="utf-8").lower().startswith("<!doctype html>")
    with pytest.raises(Exception, match=r"ends in \.html"):
        await editor.execute("onoma.writeReport", {"uri": ruth.uri, "output": ruth.uri})
    assert (project / "ruth.usfm").read_text(encoding="utf-8") == RUTH
