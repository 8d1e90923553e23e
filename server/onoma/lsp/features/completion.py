"""Completion of names: those that the verse lacks, has or refers to, then any that begin as typed."""

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from onoma.analysis.editing.people import for_bearer
from onoma.core.composing import composed, spelt_as_in
from onoma.core.model import SourceName
from onoma.core.segments import Span
from onoma.core.text import fold, is_unspaced, word_spans
from onoma.formats import writer
from onoma.lexicon.links import Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.proposals import proposals
from onoma.lexicon.writing.suggestions import forms_for, name_of
from onoma.lsp.state.session import Session
from onoma.lsp.state.view import Verse, View
from onoma.messages.language import tr
from onoma.messages.names import introduced, shown_name
from onoma.scripture.bearers import known_bearer
from onoma.scripture.referents import referents

_FORMS = 4
_ITEMS = 50
# No name is longer than this, so only so much before the cursor is looked at.
_REACH = 60
# Names from other verses are offered once so many letters are typed.
_LETTERS = 2


class _Candidate(NamedTuple):
    form: str
    detail: str
    is_missing: bool = False
    is_proposal: bool = False


def complete(session: Session, params: types.CompletionParams) -> types.CompletionList | None:
    view = session.workspace.view(params.text_document.uri)
    cursor = view.lines.offset(params.position) if view else 0
    verse = view.verse_at(cursor) if view else None
    if view is None or verse is None or cursor < verse.segment.start + verse.segment.marker:
        return None
    before = view.text[max(view.lines.line(params.position.line).start, cursor - _REACH) : cursor]
    starts = _starts(before)
    if before[: starts[-1]].endswith(("\\", "\\+", "<", "</")):
        return None
    file = writer(view.text, verse.segment)
    items: dict[str, types.CompletionItem] = {}
    typed = composed(before[starts[-1] :])
    for name, detail, is_missing, is_proposal in _candidates(view, verse, cursor, typed):
        # An editor holds it against the letters that were typed.
        form = spelt_as_in(view.text, name)
        start = next((at for at in starts if fold(form).startswith(fold(before[at:]))), None)
        if start is None and is_missing and is_unspaced(form):
            start = len(before)
        is_typed = start is not None and form == before[start:]
        # A verse's missing names are offered whatever is typed: the editor filters them loosely.
        if (start is not None or is_missing) and not is_typed and form not in items and len(items) < _ITEMS:
            place = Span(cursor - len(before) + (starts[-1] if start is None else start), cursor)
            items[form] = types.CompletionItem(
                form,
                kind=types.CompletionItemKind.Value,
                detail=detail,
                # Editors rank by how well the letters fit, and only then by `sort_text`.
                preselect=(is_missing and not is_proposal and not items) or None,
                sort_text=f"{len(items):03}",
                text_edit=types.TextEdit(view.lines.range(place), file.escaped(form, place.start)),
            )
    return types.CompletionList(True, list(items.values()))


def _starts(before: str) -> list[int]:
    """Where the name being typed may begin: at any word so far. The last is the word at the cursor."""
    spans = list(word_spans(before))
    starts = [span.start for span in spans]
    return starts if spans and spans[-1].end == len(before) else [*starts, len(before)]


def _candidates(view: View, verse: Verse, cursor: int, typed: str) -> Iterator[_Candidate]:
    linker, renderings = view.translation.linker, view.translation.linker.renderings
    at_cursor = verse.mention_at(cursor)
    lacking: list[SourceName] = []
    present: list[SourceName] = []
    for name, mention in verse.source_names():
        is_missing = mention is None or mention is at_cursor or mention.verdict is not Verdict.RIGHT
        (lacking if is_missing else present).append(name)
    for rank in range(_FORMS):
        for name in lacking:
            for form in _forms(renderings, name)[rank : rank + 1]:
                yield _Candidate(
                    form, f"{_who(renderings, name)}: {tr('the source has it here')}", is_missing=True
                )
    for name in lacking:
        for form in proposals(renderings, name.concept):
            yield _Candidate(
                form, f"{_who(renderings, name)}: {tr('a proposed spelling')}", True, is_proposal=True
            )
    for name in present:
        yield from (_Candidate(form, _who(renderings, name)) for form in _forms(renderings, name))
    found = None if verse.segment.part else referents(*verse.passage.original)
    for bearer in dict.fromkeys((*found.speakers, *found.unnamed)) if found else ():
        role = tr("speaks here") if found and bearer in found.speakers else tr("the verse refers to them")
        for form in _forms(renderings, name_of(renderings, bearer, verse.passage.original[0])):
            yield _Candidate(form, f"{introduced(bearer)}: {role}")
    if len(typed) >= _LETTERS:
        # Letter case counts, or common words would keep turning up names.
        profiles = map(linker.profile, linker.concepts())
        fitting = [each for each in profiles if each.sure and (each.rendering or "").startswith(typed)]
        for profile in sorted(fitting, key=lambda each: -each.expected):
            yield _Candidate(profile.rendering or "", shown_name(profile))


def _who(renderings: Renderings, name: SourceName) -> str:
    """With a description only where the name has several bearers."""
    return (
        introduced(known_bearer(name.bearer)) if name.bearer else shown_name(renderings.profile(name.concept))
    )


def _forms(renderings: Renderings, name: SourceName) -> list[str]:
    """This bearer's rendering first. A name that was never rendered has none."""
    profile = for_bearer(renderings, renderings.profile(name.concept), name)
    own = {form.text for form in forms_for(renderings, name)}
    others = (spelling.text for spelling in profile.spellings if not spelling.rival and spelling.text in own)
    return list(dict.fromkeys(filter(None, (profile.rendering, *others))))[:_FORMS]
