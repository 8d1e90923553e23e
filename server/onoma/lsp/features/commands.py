"""What `workspace/executeCommand` can do."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.exceptions import JsonRpcInvalidParams

from onoma.analysis.deciding.approval import approvals, count_names, open_guesses, sure_guesses
from onoma.analysis.deciding.choices import Choice
from onoma.analysis.deciding.taking_back import Act, Made, take_back
from onoma.analysis.editing.repairs import Correction
from onoma.analysis.translation import Translation
from onoma.core.problems import InputError
from onoma.core.steps import Steps, ahead, stepwise
from onoma.formats import edits
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.whole_names import by_name, ids_of, whole_name
from onoma.lsp.features.preview import previewed
from onoma.lsp.state import jobs
from onoma.lsp.state.documents import path_of
from onoma.lsp.state.edits import in_view, workspace_edit
from onoma.lsp.state.scope import translation_at, translations_in
from onoma.lsp.state.session import Session
from onoma.lsp.state.worker import run_apart
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import by_turns, in_turns
from onoma.lsp.transport.protocol import Json, argument, optional_argument
from onoma.messages.language import tr
from onoma.messages.names import introduced, shown_name
from onoma.scripture.bearers import namesakes
from onoma.table.editing.editor import Editor
from onoma.table.table import Decision, tidy


async def apply_fix(session: Session, params: Any) -> None:
    """For editors whose code actions can only be commands."""
    try:
        edit = get_converter().structure(params["edit"], types.WorkspaceEdit)
    except Exception:
        raise JsonRpcInvalidParams("`edit` must be a workspace edit.") from None
    if not await session.client.apply(tr("Fix a name"), edit):
        raise InputError(
            tr("The editor did not make the change. If the text has changed meanwhile, try again.")
        )


async def fix_everywhere(session: Session, params: object) -> None:
    translation = translation_at(session.workspace, argument(params, "uri"))
    correction = Correction(*(argument(params, field) for field in Correction._fields))
    files, total, left = [], 0, []
    for view in await session.workspace.views(translation, tr("Finding the same mistake")):
        fixes = []
        for finding, repair in correction.places(view.translation.linker.renderings, view.result):
            if fix := repair and repair.edits(view.text):
                fixes.append(fix)
            else:
                left.append(finding.segment.ref)
        if fixes:
            files.append(in_view(view, edits.combine(fixes)))
            total += len(fixes)
    label = tr("Correct “{found}” to “{expected}”", found=correction.found, expected=correction.expected)
    edit = previewed(session.client, workspace_edit(session.client, files), label)
    # Declining a preview is no failure.
    is_made = bool(files) and await session.client.apply(label, edit)
    outcome = (
        tr("Places fixed: {total}. Files changed: {files}.", total=total, files=len(files))
        if is_made
        else tr("Nothing was changed.")
    )
    rest = tr("Left for a look of their own ({count}): {places}.", count=len(left), places=", ".join(left))
    session.client.tell(f"{outcome} {rest}" if left else outcome, types.MessageType.Info)


async def decide(session: Session, params: object) -> None:
    translation = translation_at(session.workspace, argument(params, "uri"))
    concept = argument(params, "id")
    if concept not in translation.decidable:
        raise InputError(f"This project has no name with the id “{concept}”.")
    match argument(params, "action"):
        case "choose":
            await _choose(session, translation, _choice(translation, concept, params))
        case "accept":
            await _record(session, translation, Decision(concept, accept=(_value(params),)))
        case "dismiss":
            await _record(session, translation, Decision(concept, dismiss=(_value(params),)))
        case "ignore":
            renderings = translation.linker.renderings
            ids = (
                id_ for id_ in ids_of(renderings, concept) if id_ == concept or renderings.coverage(id_)[1]
            )
            await _record(session, translation, *(Decision(id_, ignore=True) for id_ in ids))
        case "note":
            whole = ids_of(translation.linker.renderings, concept)
            noted = [id_ for id_ in whole if id_ in translation.table.decisions] or [concept]
            await _record(session, translation, *(Decision(id_, note=_value(params)) for id_ in noted))
        case other:
            raise JsonRpcInvalidParams(f"There is no action {other}.")


async def undo(session: Session, params: object) -> None:
    translation = translation_at(session.workspace, argument(params, "uri"))
    concept, action = argument(params, "id"), argument(params, "action")
    if action not in list(Act):
        raise JsonRpcInvalidParams(f"There is no action {action}.")
    made = Made(Act(action), optional_argument(params, "value") or "")
    await session.decisions.record(translation, lambda editor: take_back(editor, translation, concept, made))


async def approve_guesses(session: Session, params: Any) -> Json:
    translation = translation_at(session.workspace, argument(params, "uri"))
    ids = params.get("ids")
    if not (ids is None or (isinstance(ids, list) and all(isinstance(each, str) for each in ids))):
        raise JsonRpcInvalidParams("`ids` must be a list of strings.")
    translation = await session.workspace.ready(translation)
    if ids is None:
        decisions = await by_turns(sure_guesses(translation))
    else:
        renderings = translation.linker.renderings
        wanted = {each for id_ in ids for each in ids_of(renderings, id_)}
        guessed = wanted.intersection(guess.concept.id for guess in open_guesses(translation))
        choices = (_as_shown(renderings, each[0]) for each in by_name(renderings, sorted(guessed)))
        decisions = await by_turns(approvals(translation, choices))
    if decisions:
        await _record(session, translation, *decisions)
        _tell_what_was_chosen(session, translation, decisions if ids else ())
    return {"approved": count_names(translation, decisions)}


def _as_shown(renderings: Renderings, concept: str) -> Choice:
    """Where the ids of a name disagree, approving it means the one rendering that its row shows."""
    whole, ids = whole_name(renderings, concept), ids_of(renderings, concept)
    rivals = {each.text for each in whole.spellings if each.rival}
    disagree = any(renderings.profile(id_).rendering in rivals for id_ in ids)
    return Choice(concept, (whole.rendering or "") if disagree else "")


async def check_files(session: Session, params: object) -> Json:
    workspace = session.workspace
    files = findings = 0
    for translation in translations_in(workspace, optional_argument(params, "uri"), deep=True):
        workspace.surveyed.add(workspace.project_at(translation.snapshot.root))
        views = await workspace.views(translation, tr("Checking names"))
        files += len(views)
        findings += sum(finding.severity.fails for view in views for finding in view.findings)
    await session.publisher.survey()
    return {"files": files, "findings": findings}


async def write_report(session: Session, params: object) -> Json:
    translation = translation_at(session.workspace, argument(params, "uri"))
    output = path_of(argument(params, "output"))
    if output is None or output.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr("The report needs a file whose name ends in .html."))
    translation = await session.workspace.ready(translation)
    with session.client.progress(tr("Writing the report")) as progress:
        await run_apart(partial(jobs.write_report, translation, output), progress)
    return {"uri": output.as_uri()}


def _choice(translation: Translation, concept: str, params: object) -> Choice:
    """`bearer` narrows a choice to one. `at` only says whom the user pointed at."""
    only, at = optional_argument(params, "bearer"), optional_argument(params, "at")
    bundled = translation.linker.renderings.bundled(concept)
    if (bearer := only or at) and bearer not in (each.id for each in namesakes(bundled)):
        raise InputError(f"“{bearer}” is no bearer of this name.")
    return Choice(concept, _value(params), bearer or "", bool(only))


def _value(params: object) -> str:
    if not (value := argument(params, "value").strip()):
        raise JsonRpcInvalidParams("`value` is empty.")
    return value


async def _record(session: Session, translation: Translation, *decisions: Decision) -> None:
    await session.decisions.record(translation, lambda editor: list(map(editor.add, decisions)))


class _Choosing:
    def __init__(self, workspace: Workspace, translation: Translation, choice: Choice) -> None:
        self._workspace, self._translation, self._choice = workspace, translation, choice

    @stepwise
    def decisions(self) -> Steps[list[Decision]]:
        return approvals(self._workspace.latest(self._translation), [self._choice])

    def record(self, editor: Editor) -> None:
        for decision in self.decisions:
            editor.add(decision)

    async def prepare(self) -> None:
        ready = await self._workspace.ready(self._translation)
        # A choice is tried in every file that has the name.
        async for path in in_turns(ready.files):
            ready.draft(path)
        await by_turns(ahead(self, _Choosing.decisions))


async def _choose(session: Session, translation: Translation, choice: Choice) -> None:
    choosing = _Choosing(session.workspace, translation, choice)
    await session.decisions.record(translation, choosing.record, choosing.prepare)
    _tell_what_was_chosen(session, translation, choosing.decisions)


def _tell_what_was_chosen(session: Session, translation: Translation, decisions: Sequence[Decision]) -> None:
    chosen, profile = [each for each in decisions if each.rendering], translation.linker.profile
    rejected = ", ".join(dict.fromkeys(f"“{form}”" for each in chosen for form in each.reject))
    apart = "; ".join(
        dict.fromkeys(introduced(each.whom) for each in decisions if each.whom and not each.rendering)
    )
    if chosen and (rejected or len(decisions) > 1):
        what = ", ".join(dict.fromkeys(f"“{each.rendering}”" for each in chosen))
        ids = ", ".join(dict.fromkeys(each.of or each.id for each in chosen))
        names = (introduced(each.whom) if each.whom else shown_name(profile(each.id)) for each in chosen)
        if len(decisions) > 1:
            what = tr(
                "{words} for {names} ({ids})", words=what, names="; ".join(dict.fromkeys(names)), ids=ids
            )
        sentence = tr("Chose {what}.", what=what)
        if rejected:
            sentence = tr("Chose {what} and ruled out {rejected}.", what=what, rejected=rejected)
        if apart:
            sentence += " " + tr("Spelled apart, and left open: {names}.", names=apart)
        session.client.tell(sentence, types.MessageType.Info)
    for decision in chosen:
        holding = session.workspace.latest(translation).table.decisions.get(decision.id, decision)
        glossary = holding.path if holding.path in translation.snapshot.settings.tables else None
        if glossary and decision.rendering and holding.rendering != tidy(decision.rendering):
            session.client.tell(
                tr(
                    "“{rendering}” stays in use until you change it in {file}.",
                    rendering=holding.rendering,
                    file=glossary.name,
                )
            )
