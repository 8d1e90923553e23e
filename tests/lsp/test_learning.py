"""Projects that are large enough to be learned in a process of their own."""

import asyncio
import shutil
from dataclasses import replace
from unittest.mock import MagicMock

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

from lsp.drafts import RUTH
from lsp.editor import started
from onoma.analysis import carrying
from onoma.analysis.learning import last_learned, learn
from onoma.analysis.results.outcomes import stored_outcome
from onoma.analysis.translation import translation_of
from onoma.core.problems import InputError
from onoma.lsp.state import learner
from onoma.workspace.snapshot import Snapshot

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG = RUTH.replace("Boaz told", "Baoz told") + "\\rem " + "A remark that takes up room. " * 2000


@pytest.fixture
def book(tmp_path):
    (tmp_path / "ruth.usfm").write_text(LONG, encoding="utf-8")
    return tmp_path / "ruth.usfm"


async def test_requests_are_answered_while_it_learns_and_a_restart_remembers(book):
    # The working folder is a stranger's, and must not supply the worker's modules.
    (book.parent / "numpy.py").write_text("raise SystemExit")
    async with started(cwd=book.parent) as editor:
        ruth = editor.open(book)
        assert "still learning" in await ruth.hover("Na|omi said")
        assert (await editor.ask("onoma/score", {"uri": ruth.uri})).learning
        assert editor.published == []
        assert "Baoz" in [ruth.under(each.range) for each in await ruth.diagnostics()]
        await editor.wait(lambda: editor.progress and editor.progress[-1].value["kind"] == "end")
        assert editor.progress[0].value["title"] == "Learning names"
    async with started() as editor:
        assert "“Naomi”, guessed" in await editor.open(book).hover("Na|omi said")
    assert sorted(path.name for path in book.parent.iterdir()) == ["numpy.py", "ruth.usfm"]


@pytest.mark.parametrize("show", ["focused", "warnings"])
async def test_a_restart_publishes_the_stored_findings_which_the_check_then_confirms(book, show):
    book.write_text(LONG.replace("Naomi said", "she said"), encoding="utf-8")
    async with started(options={"show": show}) as editor:
        first = await editor.open(book).diagnostics()
    translation = translation_of(Snapshot(book.parent), book)
    assert stored_outcome(replace(translation, learned=last_learned(translation)), book).rows
    async with started(options={"show": show}) as editor:
        assert await editor.open(book).diagnostics() == first
        await editor.catch_up()
        assert len(editor.published) == 1
    book.write_text(LONG.replace("Baoz", "Boaz"), encoding="utf-8")
    async with started() as editor:
        assert await editor.open(book).marks() == []


async def test_a_request_that_waits_can_be_cancelled(editor, book):
    ruth = editor.open(book)
    params = {"uri": ruth.uri, "id": "H5281"}
    waiting = asyncio.wrap_future(editor.client.protocol.send_request("onoma/verses", params, msg_id="slow"))
    editor.client.cancel_request(types.CancelParams("slow"))
    with pytest.raises(JsonRpcRequestCancelled):
        await waiting
    assert len(await editor.ask("onoma/verses", params)) == 4


async def test_text_that_is_never_saved_is_learned_after_a_pause(editor, tmp_path):
    ruth = editor.open(tmp_path / "ruth.usfm", "\\id RUT\n")
    await ruth.diagnostics()
    ruth.splice(0, len(ruth.text), RUTH.replace("Boaz told", "Baoz told"))
    await ruth.diagnostics(lambda found: [ruth.under(each.range) for each in found] == ["Baoz"])


async def test_in_a_real_ruth_a_wrong_name_is_marked_and_its_fix_clears_it(editor, shared, tmp_path):
    [source] = (shared / "corpora" / "eng").glob("*RUT*")
    shutil.copy(source, tmp_path)
    ruth = editor.open(tmp_path / source.name)
    before, original = await ruth.marks(), ruth.text
    at = ruth.text.index("Elimelech", ruth.text.index("\\v 3 "))
    ruth.splice(at, at + len("Elimelech"), "Boaz")
    assert set(await ruth.marks()) - set(before) == {("wrong-name", "Boaz")}
    cursor = ruth.position(at)
    await editor.perform((await ruth.actions(types.Range(cursor, cursor)))[0])
    assert (ruth.text, await ruth.marks()) == (original, before)


async def test_cancelled_learning_is_no_all_clear(editor, book):
    ruth = editor.open(book)
    await editor.wait(lambda: editor.progress)
    editor.client.window_work_done_progress_cancel(
        types.WorkDoneProgressCancelParams(editor.progress[0].token)
    )
    [notice] = await ruth.diagnostics()
    assert notice.message.startswith("Nothing was checked")
    assert (await editor.ask("onoma/score", {"uri": ruth.uri})).learning
    assert (await editor.execute("onoma.checkFiles", {}))["findings"] == 1
    await ruth.diagnostics(lambda found: [ruth.under(each.range) for each in found] == ["Baoz"])


async def test_learning_that_dies_is_tried_again(book):
    async def dying(job, progress):
        raise InputError("ended early")

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(learner, "run_apart", dying)
        client = MagicMock(start=asyncio.create_task)
        news = asyncio.Event()
        subject = learner.Learner(lambda: translation_of(Snapshot(book.parent), book), client, news.set)
        with pytest.raises(InputError, match="Nothing was checked"):
            await subject.settle()
    assert not subject.is_ready
    news.clear()
    await asyncio.wait_for(news.wait(), 120)
    assert (subject.is_ready, subject.failure) == (True, None)


async def test_the_first_check_of_a_long_file_holds_up_only_the_requests_on_it(tmp_path):
    path = tmp_path / "es.po"
    message = 'msgid "They saw Mary at gate {0}."\nmsgstr "Vieron a {1} en {0}."\n\n'
    (tmp_path / "names.yaml").write_text("version: 1\nconcepts:\n  m: {source: [Mary], rendering: Mara}\n")
    path.write_text("".join(message.format(n, "Mara" if n else "Mraa") for n in range(2 * carrying.LONG)))
    learn(translation_of(Snapshot(tmp_path), path))
    async with started() as editor:
        messages, ask = editor.open(path), editor.client.protocol.send_request
        outdated = ask("textDocument/hover", types.HoverParams(messages.id, types.Position(4, 18)))
        messages.type("Vieron a |Mara en 2.", "la ")
        score = ask("onoma/score", {"uri": messages.uri})
        assert "“Mara”" in await messages.hover("Ma|ra en 1.")
        assert score.result().learning
        with pytest.raises(JsonRpcException, match="has changed"):
            outdated.result()
        assert await messages.marks() == [("misspelled-name", "Mraa")]
        assert not (await editor.ask("onoma/score", {"uri": messages.uri})).learning


async def test_learning_that_is_put_off_is_done_when_the_hold_ends(book, monkeypatch):
    async def at_once(job, progress):
        return job(progress)

    monkeypatch.setattr(learner, "run_apart", at_once)
    client, news, snapshot = MagicMock(start=asyncio.create_task), asyncio.Event(), Snapshot(book.parent)
    subject = learner.Learner(lambda: translation_of(snapshot, book), client, news.set)
    await subject.settle()
    first, snapshot = subject.translation.learned, snapshot.with_text(book, LONG.replace("Baoz", "Boaz"))
    news.clear()
    subject.hold(True)
    subject.learn()
    await asyncio.sleep(0)
    assert subject.translation.learned == first
    subject.hold(False)
    await asyncio.wait_for(news.wait(), 120)
    assert subject.translation.learned != first
    subject.stop()
