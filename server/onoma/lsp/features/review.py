"""The review, for an editor: the next question, what an answer would do, and doing it."""

from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from onoma.analysis.review.facts import book_facts, question_facts
from onoma.analysis.review.fates import Mark
from onoma.analysis.review.questions import Review
from onoma.analysis.review.settling import Answer, Settlement
from onoma.analysis.translation import Translation
from onoma.core.problems import InputError
from onoma.core.steps import Steps
from onoma.lsp.features.preview import previewed
from onoma.lsp.state.edits import in_view, workspace_edit
from onoma.lsp.state.scope import translation_at
from onoma.lsp.state.session import Session
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import by_turns
from onoma.lsp.transport.protocol import Json, argument, optional_argument
from onoma.messages.decisions import LEFT
from onoma.messages.language import tr
from onoma.messages.names import shown_name
from onoma.workspace.cache import Stage


async def next_question(session: Session, params: Any) -> Json:
    review, passed = await _review(session, params), params.get("passed") or []
    if not isinstance(passed, list):
        raise JsonRpcInvalidParams("`passed` must be a list of ids.")
    waiting = [each for each in review.questions if not any(id_ in passed for id_ in each.ids)]
    session.workspace.learner(review.translation).hold(bool(waiting))
    first = await by_turns(Settlement.prepared(review, waiting[0], Answer())) if waiting else None
    return {
        "left": len(review.questions),
        "books": book_facts(review),
        "question": first and question_facts(review, first, session.workspace.uri_of),
    }


async def proposal(session: Session, params: object) -> Json:
    review = await _review(session, params)
    return question_facts(review, await by_turns(_settlement(review, params)), session.workspace.uri_of)


async def settle(session: Session, params: object) -> Json:
    """The text and the table change in one edit, so that declining its preview decides nothing."""
    workspace = session.workspace
    asked = translation_at(workspace, argument(params, "uri"))

    def settled(_: object) -> Steps[Settlement]:
        review = yield from _latest_review(workspace, asked).prepared()
        settlement = yield from _settlement(review, params)
        return (yield from settlement.with_changes())

    settlement = await workspace.from_views(settled, asked, tr("Reading the names"))
    translation = workspace.latest(asked)
    workspace.learner(translation).hold(True)
    fixes = settlement.edits_by_file()
    files = [in_view(workspace.view_of(translation, path), edits) for path, edits in fixes.items()]
    table = session.decisions.as_edit(translation, settlement.record) if files else None
    if table:
        files.insert(0, table)
    if files:
        label = tr("Settle {name}", name=shown_name(settlement.question.profile))
        edit = previewed(session.client, workspace_edit(session.client, files), label)
        if not await session.client.apply(label, edit):
            return {"settled": False, "corrected": 0, "files": [], "left": []}
    if table is None:
        await session.decisions.record(translation, settlement.record)
    left = [
        {"ref": each.ref, "message": LEFT[each.doubt.name].format(word=each.word)} for each in settlement.left
    ]
    uris = [file.uri for file in files]
    return {"settled": True, "corrected": len(settlement.changes), "files": uris, "left": left}


async def _review(session: Session, params: object) -> Review:
    workspace = session.workspace
    translation = translation_at(workspace, argument(params, "uri"))
    await workspace.views(translation, tr("Reading the names"))
    return await by_turns(_latest_review(workspace, translation).prepared())


def _latest_review(workspace: Workspace, translation: Translation) -> Review:
    latest = workspace.latest(translation)
    # A note changes no result, so the table's own text is in the key too.
    key = [latest.result_key(path) for path in latest.files], latest.table
    return latest.snapshot.cache.get(Stage(("review", latest.identity), key, lambda: Review(latest)))


def _settlement(review: Review, params: Any) -> Steps[Settlement]:
    concept = argument(params, "id")
    question = next((each for each in review.questions if concept in each.ids), None)
    if question is None:
        raise InputError(tr("This name has been settled meanwhile."))
    try:
        marks = {word: Mark(mark) for word, mark in (params.get("marks") or {}).items()}
    except (AttributeError, ValueError):
        raise JsonRpcInvalidParams("`marks` must give correct, right or other for each spelling.") from None
    rendering, note = (optional_argument(params, key) for key in ("rendering", "note"))
    strict, ignore = (params.get(key) is True for key in ("strict", "ignore"))
    return Settlement.prepared(review, question, Answer(rendering, marks, note or "", strict, ignore))
