"""Following one name through the project: its entry in the table, its references, and renaming it."""

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from onoma.analysis.approval import as_rendering
from onoma.analysis.translation import Translation
from onoma.core.problems import InputError
from onoma.core.segments import Format, Segment
from onoma.core.text import fold
from onoma.formats import edits
from onoma.lexicon.links import Mention, Verdict
from onoma.lsp.edits import in_view, workspace_edit
from onoma.lsp.session import Session
from onoma.lsp.view import View, place_of
from onoma.table.editing.editor import Editor

_Params = types.DefinitionParams | types.ReferenceParams | types.PrepareRenameParams | types.RenameParams


class _Use(NamedTuple):
    view: View
    segment: Segment
    mention: Mention


def definition(session: Session, params: types.DefinitionParams) -> list[types.Location] | None:
    """On the number of a verse that lacks names, it gives their entries."""
    if use := _use_at(session, params):
        return _entries(session, use.view.translation, [use.mention.concept]) or None
    if view := session.workspace.view(params.text_document.uri):
        offset = view.lines.offset(params.position)
        concepts = [
            each.concept for each in view.findings if place_of(each).start <= offset <= place_of(each).end
        ]
        return _entries(session, view.translation, concepts) or None
    return None


async def references(session: Session, params: types.ReferenceParams) -> list[types.Location] | None:
    if (origin := _use_at(session, params)) is None:
        return None
    translation, concept = origin.view.translation, origin.mention.concept
    family = _family(translation, concept, translation.linker.profile(concept).rendering or "")
    views = await session.workspace.views(translation, "Finding the name")
    found = [
        view.location(use.segment.locate(use.mention.span)) for view in views for use in _uses(view, family)
    ]
    return found + _entries(session, translation, family) if params.context.include_declaration else found


def prepare_rename(
    session: Session, params: types.PrepareRenameParams
) -> types.PrepareRenamePlaceholder | None:
    if (use := _use_at(session, params)) is None:
        return None
    place = use.view.lines.range(use.segment.locate(use.mention.span))
    return types.PrepareRenamePlaceholder(place, use.view.translation.linker.stem(use.mention))


async def rename(session: Session, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (origin := _use_at(session, params)) is None:
        raise InputError("There is no name here that Onoma knows.")
    translation = origin.view.translation
    linker = translation.linker
    old, new = linker.stem(origin.mention), as_rendering(params.new_name)
    if new == old:
        return None
    family = _family(translation, origin.mention.concept, old)
    files = []
    # The other renderings of these names, which stay right.
    kept: dict[tuple[str, str], None] = {}
    views = await session.workspace.views(translation, "Renaming")
    for view in views:
        changes = []
        for _, segment, mention in _uses(view, family):
            if (spelling := linker.respell(mention, new, old)) is not None:
                changes.append(edits.replace(view.text, segment, mention.span, spelling))
            elif mention.name and mention.verdict is Verdict.RIGHT and mention.sure:
                kept[mention.concept, linker.stem(mention)] = None
        if combined := edits.combine(changes):
            files.append(in_view(view, combined))
    profiles = list(map(linker.profile, family))

    def record(editor: Editor) -> None:
        for profile in profiles:
            concept = profile.concept.id
            if profile.decided or profile.rendering in (old, None):
                editor.rename(concept, old, new)
            else:
                editor.accept(concept, new)
        undecided = {profile.concept.id for profile in profiles if not profile.decided}
        for concept, form in kept:
            if concept in undecided and editor.decisions[concept].rendering:
                editor.accept(concept, form)

    if translation.project.root != session.workspace.nowhere:
        files.append(session.decisions.as_edit(translation, record))
    if left := sum(_count_outside_verses(view, old) for view in views):
        notice = (
            f"Only verse text is renamed. Headings, notes and introductions still have “{old}” ({left}×)."
        )
        session.client.tell(notice, types.MessageType.Info)
    return workspace_edit(session.client, files)


def _count_outside_verses(view: View, word: str) -> int:
    document = view.result.draft.document
    if document.format not in (Format.USFM, Format.USX):
        return 0
    return max(view.text.count(word) - sum(segment.text.count(word) for segment in document.segments), 0)


def _use_at(session: Session, params: _Params) -> _Use | None:
    view = session.workspace.view(params.text_document.uri)
    if view is None or not session.workspace.is_ready(view):
        return None
    offset = view.lines.offset(params.position)
    verse = view.verse_at(offset)
    mention = verse.mention_at(offset) if verse else None
    return _Use(view, verse.segment, mention) if verse and mention else None


def _family(translation: Translation, concept: str, rendering: str) -> list[str]:
    """A name, and those of its relatives and namesakes that the translation writes the same way."""
    linker, decisions = translation.linker, translation.table.decisions
    bundled = decisions[concept].of or concept if concept in decisions else concept
    kin = {bundled, *linker.profile(bundled).concept.related}
    kin |= {decision.id for decision in decisions.values() if decision.of in kin}

    def is_written_so(other: str) -> bool:
        profile = linker.profile(other)
        return profile.concept.kind != "title" and fold(profile.rendering or "") == fold(rendering)

    return [concept, *filter(is_written_so, sorted(kin - {concept}))] if rendering else [concept]


def _uses(view: View, family: list[str]) -> Iterator[_Use]:
    """Where the source lacks the name, a word counts only if it is surely no common word."""
    for passage, links in view.verses():
        for mention in links.mentions:
            if mention.concept in family and (mention.name or mention.sure):
                yield _Use(view, passage.segment, mention)


def _entries(session: Session, translation: Translation, concepts: list[str]) -> list[types.Location]:
    places = []
    for decision in filter(None, map(translation.table.decisions.get, dict.fromkeys(concepts))):
        if decision.path and decision.path.suffix.lower() != ".xlsx":
            start = types.Position((decision.line or 1) - 1, 0)
            places.append(types.Location(session.workspace.uri_of(decision.path), types.Range(start, start)))
    return places
