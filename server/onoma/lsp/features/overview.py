"""Onoma's own requests, which feed a status bar and a list of names."""

from onoma.analysis.deciding.approval import profiles_of
from onoma.analysis.deciding.taking_back import made_on
from onoma.analysis.results.census import census_of
from onoma.analysis.results.names import NameSummary, summarise
from onoma.analysis.translation import Translation
from onoma.core.model import Finding, Passage
from onoma.core.steps import at_once
from onoma.lexicon.links import Links
from onoma.lexicon.whole_names import ids_of
from onoma.lsp.state.diagnostics import shown
from onoma.lsp.state.scope import translation_at, translations_in, uri_of
from onoma.lsp.state.session import Session
from onoma.lsp.state.view import Verse, View
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import by_turns, in_turns
from onoma.lsp.transport.protocol import Json, argument, optional_argument
from onoma.measures.scores import score_names
from onoma.measures.tally import NameCounts, count_names
from onoma.messages.decisions import TAKE_BACK
from onoma.messages.language import tr
from onoma.messages.names import shown_name


def score(session: Session, params: object) -> Json | None:
    workspace, typist = session.workspace, session.publisher.typist
    document = workspace.document(argument(params, "uri"))
    if not (document and (translation := workspace.translation(document))):
        return None
    is_learned = workspace.learner(translation).is_ready
    is_ready = is_learned and not workspace.first_check(translation, document.path)
    view = workspace.view_of(translation, document.path) if is_ready else None
    scores = score_names(
        _counts(view, typist.verse(view)) if view and not view.result.draft.out_of_step else ()
    )
    return {
        "label": translation.snapshot.documents.read(document.path).document.book or document.path.name,
        "nameScore": scores.name_score,
        "sourceNames": scores.source_names,
        "matched": scores.matched,
        "missing": scores.missing,
        "inserted": scores.inserted,
        "findings": len(shown(view, "warnings", typist.waiting(view))) if view else 0,
        "learning": not is_ready,
    }


def _counts(view: View, typed: Verse | None) -> list[NameCounts]:
    """A verse that is being typed counts as it did before."""
    counts = list(filter(None, at_once(view.counted("scored", None, _count))))
    if typed and view.document:
        ref = typed.segment.ref
        counts = [each for each in counts if each[0] != ref] + [
            each for each in view.document.scored if each[0] == ref
        ]
    if view.document:
        view.document.scored = counts
    return [each for _, each in counts]


def _count(passage: Passage, links: Links) -> tuple[str, NameCounts] | None:
    return (passage.segment.ref, count_names(passage, links)) if links.mentions or links.absent else None


def decisions(session: Session, params: object) -> list[Json]:
    translation, concept = translation_at(session.workspace, argument(params, "uri")), argument(params, "id")
    name = shown_name(translation.linker.profile(concept))
    return [
        {"action": act, "value": value, "title": TAKE_BACK[act].format(name=name, value=value)}
        for act, value in made_on(translation, concept)
    ]


async def names(session: Session, params: object) -> Json:
    workspace = session.workspace
    projects = []
    for translation in translations_in(workspace, optional_argument(params, "uri")):
        is_ready = workspace.learner(translation).is_ready
        summaries = await _summaries(workspace, translation) if is_ready else []
        translation = workspace.latest(translation)
        summaries.sort(key=lambda summary: -summary.findings)
        if translation.files:
            projects.append(
                {
                    "uri": uri_of(workspace, translation),
                    "label": _label(session, translation),
                    "learning": not is_ready,
                    "names": [_name(summary) for summary in summaries],
                }
            )
    return {"projects": projects}


async def _summaries(workspace: Workspace, translation: Translation) -> list[NameSummary]:
    views, revision = await workspace.views(translation), workspace.revision
    async for view in in_turns(views):
        latest = workspace.latest(translation)
        # After a decision or new learning, links may be carried over, and their counts must not be kept.
        if workspace.revision == revision:
            census_of(latest, view.path)
    await by_turns(profiles_of(workspace.latest(translation).linker))
    # What has changed meanwhile is checked in turns too.
    return summarise(workspace.latest(translation)) if await workspace.views(translation) else []


async def verses(session: Session, params: object) -> list[Json]:
    translation = translation_at(session.workspace, argument(params, "uri"))
    ids = ids_of(translation.linker.renderings, argument(params, "id"))
    rows = []
    for view in await session.workspace.views(translation):
        findings = [finding for finding in view.findings if finding.concept in ids]
        gravest = {each.segment.start: each for each in sorted(findings, key=lambda f: f.severity.fails)}
        for verse in view.verses():
            mentions, absent = verse.links.mentions, verse.links.absent
            if any(each.concept in ids for each in mentions) or any(each.concept in ids for each in absent):
                rows.append(_verse(view, verse, ids, gravest.get(verse.segment.start)))
    return rows


def _label(session: Session, translation: Translation) -> str:
    snapshot = translation.snapshot
    if snapshot.root == session.workspace.nowhere:
        return tr("Unsaved files")
    if len(snapshot.layout.translations) == 1:
        return snapshot.root.name
    details = " ".join(filter(None, (translation.language, translation.identity.edition)))
    return f"{snapshot.root.name} ({details or translation.files[0].name})"


def _name(summary: NameSummary) -> Json:
    spellings = [spelling._asdict() for spelling in summary.profile.spellings]
    return {**summary.facts(), "findings": summary.findings, "spellings": spellings}


def _verse(view: View, verse: Verse, ids: list[str], finding: Finding | None) -> Json:
    segment = verse.segment
    mention = next((each for each in verse.links.mentions if each.concept in ids), None)
    row: Json = {"ref": segment.ref, "found": mention.text if mention else None, "finding": None}
    place = segment.locate(mention.span) if mention else segment.anchor
    if finding:
        place, row["found"] = finding.underlined, finding.found or row["found"]
        message = view.translation.message(finding)
        row["finding"] = {"code": finding.code, "severity": finding.severity, "message": message}
    return row | {"location": view.location(place)}
