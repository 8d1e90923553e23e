"""Following one name through the project: its entry in the table, its references, and renaming it."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from onoma.analysis.deciding.approval import as_rendering
from onoma.analysis.editing.file_index import indexes_of
from onoma.analysis.editing.people import Cast
from onoma.analysis.editing.renaming import Renaming
from onoma.analysis.editing.uses import Doubt, family_of, linked_for, plain_spelling, uses_of
from onoma.analysis.translation import Translation
from onoma.core.problems import InputError
from onoma.core.segments import Segment, Span
from onoma.core.steps import Steps
from onoma.lexicon.forms.respelling import Stem
from onoma.lexicon.links import Mention
from onoma.lsp.features.preview import previewed
from onoma.lsp.state.edits import in_view, workspace_edit
from onoma.lsp.state.session import Session
from onoma.lsp.state.view import View
from onoma.messages.decisions import WHY_LEFT
from onoma.messages.language import tr
from onoma.scripture.bearers import Bearer

_Params = types.DefinitionParams | types.ReferenceParams | types.PrepareRenameParams | types.RenameParams


class _Use(NamedTuple):
    view: View
    segment: Segment
    mention: Mention

    @property
    def person(self) -> Bearer | None:
        cast = Cast(self.view.translation.linker.renderings, self.view.result, self.mention.concept)
        return cast.who(self.segment, self.mention)


def definition(session: Session, params: types.DefinitionParams) -> list[types.Location] | None:
    """On the number of a verse that lacks names, it gives their entries."""
    if use := _use_at(session, params):
        return _entries(session, use.view.translation, [use.mention.concept]) or None
    if view := session.workspace.view(params.text_document.uri):
        offset = view.lines.offset(params.position)
        concepts = [
            each.concept for each in view.findings if each.underlined.start <= offset <= each.underlined.end
        ]
        return _entries(session, view.translation, concepts) or None
    return None


async def references(session: Session, params: types.ReferenceParams) -> list[types.Location] | None:
    if (origin := _use_at(session, params)) is None:
        return None
    translation, concept = origin.view.translation, origin.mention.concept
    renderings = translation.linker.renderings
    spelling = plain_spelling(renderings, origin.mention)
    person = origin.person
    family = family_of(renderings, concept, renderings.profile(concept).rendering or spelling, person)
    stem = Stem(spelling)

    def places(views: list[View]) -> Steps[list[types.Location]]:
        by_path = {view.path: view for view in views}
        files = yield from indexes_of(view.result for view in views)
        uses = yield from uses_of(translation.linker, files, family, stem, person)
        found = []
        for use in uses:
            if use.doubt in (None, Doubt.OTHER_FORM):
                found.append(by_path[use.path].location(use.segment.locate(use.span)))
            yield
        return found

    work = partial(linked_for, family=family, stem=stem)
    found = await session.workspace.from_views(places, translation, tr("Finding the name"), work)
    return found + _entries(session, translation, family) if params.context.include_declaration else found


def prepare_rename(
    session: Session, params: types.PrepareRenameParams
) -> types.PrepareRenamePlaceholder | None:
    if (use := _use_at(session, params)) is None:
        return None
    place = use.view.lines.range(use.segment.locate(use.mention.span))
    return types.PrepareRenamePlaceholder(
        place, plain_spelling(use.view.translation.linker.renderings, use.mention)
    )


async def rename(session: Session, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (origin := _use_at(session, params)) is None:
        raise InputError(tr("There is no name here that Onoma knows."))
    translation, new = origin.view.translation, as_rendering(params.new_name)
    mention, person = origin.mention, origin.person
    if plain_spelling(translation.linker.renderings, mention) == new:
        return None

    def renamed(views: list[View]) -> Steps[tuple[Renaming, dict[Path, View]]]:
        results = [view.result for view in views]
        renaming = yield from Renaming(translation.linker, mention, new, person).through(results)
        return renaming, {view.path: view for view in views}

    work = Renaming(translation.linker, mention, new, person).linked
    renaming, views = await session.workspace.from_views(renamed, translation, tr("Renaming"), work)
    files = [in_view(views[path], edits) for path, edits in renaming.edits.items()]
    is_saved = translation.snapshot.root != session.workspace.nowhere
    if (
        renaming.changes_the_table
        and is_saved
        and (table := session.decisions.as_edit(translation, renaming.record))
    ):
        # Editors report each file's change by itself. Before the table's, the new name would be a mistake.
        files.insert(0, table)
    _tell_what_is_left(session, views, renaming)
    edit = workspace_edit(session.client, files)
    return (
        previewed(session.client, edit, tr("Rename “{old}” to “{new}”", old=renaming.old, new=new))
        if renaming.renamed > 1
        else edit
    )


def _tell_what_is_left(session: Session, views: dict[Path, View], renaming: Renaming) -> None:
    if not renaming.left:
        return
    lines = [renaming.summary()]
    for path, offset, ref, word, doubt in renaming.left:
        line = views[path].lines.range(Span(offset, offset)).start.line + 1
        lines.append(
            f"{path}:{line}: {ref}: " + tr("“{word}” was left ({why})", word=word, why=WHY_LEFT[doubt.name])
        )
    session.client.log("\n".join(lines))
    session.client.tell(f"{lines[0]} " + tr("Onoma's log lists every place."))


def _use_at(session: Session, params: _Params) -> _Use | None:
    view = session.workspace.view(params.text_document.uri)
    if view is None or not session.workspace.is_ready(view):
        return None
    offset = view.lines.offset(params.position)
    verse = view.verse_at(offset)
    mention = verse.mention_at(offset) if verse else None
    return _Use(view, verse.segment, mention) if verse and mention else None


def _entries(session: Session, translation: Translation, concepts: list[str]) -> list[types.Location]:
    places = []
    for decision in filter(None, map(translation.table.decisions.get, dict.fromkeys(concepts))):
        if decision.path and decision.path.suffix.lower() != ".xlsx":
            start = types.Position((decision.line or 1) - 1, 0)
            places.append(types.Location(session.workspace.uri_of(decision.path), types.Range(start, start)))
    return places
