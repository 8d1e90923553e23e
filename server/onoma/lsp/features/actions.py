"""Code actions: fixes to the text, and decisions for the names table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsprotocol import types

from onoma.analysis.deciding.taking_back import made_on, silenced_in
from onoma.analysis.editing.repairs import Correction, is_repeatable, proposed_repairs, repairs
from onoma.core.model import Code, Finding, Reason, SourceName
from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import fold, word_spans
from onoma.formats import edits
from onoma.formats.edits import Edit
from onoma.lexicon.links import Verdict
from onoma.lsp.features import APPLY_FIX, DECIDE, FIX_ALL, FIX_EVERYWHERE, QUICK_FIX, TAKE_BACK
from onoma.lsp.features.preview import previewed
from onoma.lsp.state.edits import in_view, workspace_edit
from onoma.lsp.state.session import Session
from onoma.lsp.state.view import Verse, View
from onoma.lsp.transport.protocol import Json
from onoma.messages import decisions as wording
from onoma.messages.language import tr
from onoma.messages.names import introduced, shown_name
from onoma.scripture.bearers import called, known_bearer, namesakes
from onoma.table.table import dismissal_key, tidy

# A menu stays short: so many findings, nearest first, and so many fixes for the first of them.
_FINDINGS, _FIXES = 3, 4
# Below this probability, deleting a word is not the first thing to offer.
_SURELY_WRONG = 0.8
# A longer selection is no rendering of a name.
_SELECTED_WORDS = 8


class _Offer(NamedTuple):
    title: str
    edits: Sequence[Edit] = ()
    command: str = ""
    argument: Json | None = None
    finding: Finding | None = None
    preferred: bool = False
    kind: str = QUICK_FIX
    # It changes verses that the user has not looked at.
    is_wide: bool = False


def code_actions(session: Session, params: types.CodeActionParams) -> list[types.Command | types.CodeAction]:
    view = session.workspace.view(params.text_document.uri)
    if view is None or not session.workspace.is_ready(view):
        return []
    place, only = view.lines.span(params.range), params.context.only
    session.publisher.typist.moved(view, place)
    is_invited = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    offers: list[_Offer] = []
    if not only or QUICK_FIX in only:
        offers += _Menu(view, place).offers(is_invited)
    if any(f"{FIX_ALL}.".startswith(f"{kind}.") for kind in only or ()) or (not only and offers):
        offers += _safe_fixes(view, is_asked_for=bool(only))
    if view.translation.snapshot.root == session.workspace.nowhere:
        offers = [offer for offer in offers if offer.command != DECIDE]
    distinct: dict[str, _Offer] = {}
    for offer in offers:
        distinct.setdefault(repr((offer.kind, offer.command, offer.edits, offer.argument)), offer)
    return [_action(session, view, offer, params.context.diagnostics) for offer in distinct.values()]


def _safe_fixes(view: View, is_asked_for: bool) -> Iterator[_Offer]:
    """An editor asks for them by their kind when it saves, which is no time for a question."""
    safe = (finding for finding in view.findings if finding.safe)
    if fixes := edits.combine(edits.replace(view.text, f.segment, f.span, f.suggestions[0]) for f in safe):
        yield _Offer(
            tr("Replace every rejected rendering in this file"), fixes, kind=FIX_ALL, is_wide=not is_asked_for
        )


class _Menu:
    """The quick fixes for a cursor or a selection."""

    def __init__(self, view: View, place: Span) -> None:
        self._view = view
        self._place = place
        self._verse = view.verse_at(place.start)

    def offers(self, is_invited: bool) -> Iterator[_Offer]:
        start, end = self._place
        findings = [f for f in self._view.findings if f.segment.start <= end and start <= f.segment.end]
        findings = sorted(findings, key=self._rank)[:_FINDINGS]
        selected = self._selected_words(findings)
        if selected:
            yield from self._for_selection(selected, findings)
        for finding in findings:
            for offer in self._for_finding(finding, leads=finding is findings[0]):
                yield offer._replace(finding=finding)
        # Without this test, every name would light a bulb.
        if is_invited and not selected:
            yield from self._for_name_at_cursor()
            yield from self._taking_back(findings)

    def _for_finding(self, finding: Finding, leads: bool) -> list[_Offer]:
        """Only the first finding has all its offers. The others have their best fix and a dismissal."""
        fixes, decisions = self._fixes(finding), list(self._decisions(finding))
        dismissals = [each for each in decisions if each.argument and each.argument["action"] == "dismiss"]
        is_weak = finding.code is Code.INSERTED and finding.probability < _SURELY_WRONG
        if not leads:
            return dismissals if is_weak else fixes[:1] + dismissals
        if is_weak:
            return [*dismissals, *fixes, *decisions]
        # An editor may apply the preferred fix unseen, so a proposed spelling is never that.
        is_known = bool(finding.suggestions) or finding.code is Code.INSERTED
        best = [each._replace(preferred=is_known) for each in fixes[:1]]
        return [*best, *fixes[1:_FIXES], *self._repeats(finding), *decisions]

    def _taking_back(self, findings: Sequence[Finding]) -> Iterator[_Offer]:
        """What silences a finding in this verse, and what makes the word at the cursor right."""
        if self._verse is None:
            return
        translation = self._view.translation
        found = list(silenced_in(translation, self._verse.passage))
        mention = self._verse.mention_at(self._place.start)
        if mention and all(each.span != mention.span for each in findings):
            made = made_on(translation, mention.concept)
            found += [(mention.concept, each) for each in made if fold(each.value) == fold(mention.text)]
        for concept, (act, value) in found:
            title = wording.TAKE_BACK[act].format(name=self._view.name_of(concept), value=value)
            yield self._decision(title, concept, act, value)._replace(command=TAKE_BACK)

    def _rank(self, finding: Finding) -> tuple[bool, bool, bool, int]:
        start, end = finding.underlined
        distance = max(start - self._place.end, self._place.start - end, 0)
        # A missing name may be marked on the whole line, and a word in it is more to the point.
        is_on_word = not distance and finding.span.start < finding.span.end
        return not is_on_word, distance > 0, not finding.severity.fails, distance

    def _fixes(self, finding: Finding) -> list[_Offer]:
        view, cursor = self._view, self._cursor(finding)
        offers = [_Offer(each.title, each.edits(view.text)) for each in repairs(view.result, finding, cursor)]
        proposed = proposed_repairs(view.translation.linker.renderings, view.result, finding, cursor)
        offers += [
            _Offer(f"{each.title} ({tr('a proposed spelling')})", each.edits(view.text)) for each in proposed
        ]
        return [offer for offer in offers if offer.edits]

    def _cursor(self, finding: Finding) -> int | None:
        """Where the user points in the verse's text. Its number, or a selection, points nowhere."""
        (start, end), segment = self._place, finding.segment
        # In Helix a cursor is a selection of one character.
        is_in_text = end - start <= 1 and segment.locate(Span(0, 1)).start <= start <= segment.end
        return segment.text_offset(start) if is_in_text else None

    def _repeats(self, finding: Finding) -> Iterator[_Offer]:
        view, renderings = self._view, self._view.translation.linker.renderings
        if not is_repeatable(renderings, finding):
            return
        correction = Correction.of(finding)
        fixes = [fix.edits(view.text) for _, fix in correction.places(renderings, view.result) if fix]
        what = tr("Correct “{found}” to “{expected}”", found=finding.found, expected=finding.expected)
        if (count := sum(map(bool, fixes))) > 1:
            yield _Offer(
                tr("{what}, throughout this file ({count} places)", what=what, count=count),
                edits.combine(fixes),
                is_wide=True,
            )
        if len(view.translation.files) > 1:
            argument = {"uri": view.uri, **correction._asdict()}
            yield _Offer(
                tr("{what}, throughout the project", what=what), command=FIX_EVERYWHERE, argument=argument
            )

    def _decisions(self, finding: Finding) -> Iterator[_Offer]:
        concept, found = finding.concept, finding.found
        name = self._view.name_of(concept)
        verse = self._view.verse_of(finding.segment)
        assert verse
        dismissal = tr("Dismiss here: {place} is right as it is", place=_called(verse))
        key = dismissal_key(verse.passage)
        if verse.links.copied:
            yield self._decision(dismissal, concept, "dismiss", key)
            return
        if found and finding.code is not Code.INSERTED and finding.reason is not Reason.NOT_MEANT:
            yield self._decision(
                tr("Accept “{form}” as a form of {name}", form=found, name=name), concept, "accept", found
            )
            # One slip of the finger must not give one name the rendering of another.
            if all(each.concept == concept for each in verse.links.mentions if finding.is_on(each.span)):
                yield from self._choices(concept, found, finding.name)
        yield self._decision(f"{dismissal} ({name})", concept, "dismiss", key)
        yield self._decision(tr("Stop checking {name}", name=name), concept, "ignore")

    def _choices(self, concept: str, form: str, name: SourceName | None) -> Iterator[_Offer]:
        """For the name, and for the one who stands here if others have that name too."""

        def title(name: str) -> str:
            return tr("Make “{form}” the chosen rendering of {name}", form=form, name=name)

        renderings = self._view.translation.linker.renderings
        bundled = renderings.bundled(concept)
        bearer = known_bearer(renderings.bearer(name)) if name and renderings.concept(concept).lemma else None
        if not (bearer and bearer.description and len(namesakes(bundled)) > 1):
            yield self._decision(title(self._view.name_of(concept)), concept, "choose", form)
            return
        if bundled == concept:
            yield self._decision(
                title(shown_name(renderings.profile(concept), called(bearer, concept))),
                concept,
                "choose",
                form,
                at=bearer.id,
            )
        yield self._decision(
            title(tr("{name}, only", name=introduced(bearer))), concept, "choose", form, bearer=bearer.id
        )

    def _selected_words(self, findings: Sequence[Finding]) -> str | None:
        """Editors also select by themselves: what is underlined, or one character."""
        start, end = self._place
        if self._verse is None or start == end or any(each.underlined == self._place for each in findings):
            return None
        segment = self._verse.segment
        first, last = segment.text_offset(start), segment.text_offset(end)
        spans = [span for span in word_spans(segment.text) if span.start < last and first < span.end]
        if end > segment.end or not 0 < len(spans) <= _SELECTED_WORDS:
            return None
        if end - start == 1 and spans != [(first, last)]:
            return None
        selected = segment.text[max(first, spans[0].start) : min(last, spans[-1].end)]
        return None if PLACEHOLDER in selected else tidy(selected)

    def _for_selection(self, selected: str, findings: Sequence[Finding]) -> Iterator[_Offer]:
        """For the names of the verse that have no sure rendering in it."""
        assert self._verse
        names = self._verse.source_names()
        unsettled = [
            name.concept for name, word in names if not (word and word.sure and word.verdict is Verdict.RIGHT)
        ]
        for concept in dict.fromkeys(unsettled):
            name = self._view.name_of(concept)
            finding = next((each for each in findings if each.concept == concept), None)
            use = self._decision(
                tr("Use “{selected}” as the rendering of {name}", selected=selected, name=name),
                concept,
                "choose",
                selected,
            )
            accept = self._decision(
                tr("Accept “{form}” as a form of {name}", form=selected, name=name),
                concept,
                "accept",
                selected,
            )
            yield from (use._replace(finding=finding), accept._replace(finding=finding))
        if not unsettled:
            yield from self._for_name_at_cursor(selected)

    def _for_name_at_cursor(self, selected: str | None = None) -> Iterator[_Offer]:
        """Choosing the form that the cursor is on, or the selected words around it."""
        if self._verse is None:
            return
        for mention in self._verse.links.mentions:
            start, end = self._verse.segment.locate(mention.span)
            if mention.name and start <= self._place.end and self._place.start <= end:
                form, profile = (
                    selected or mention.text,
                    self._view.translation.linker.profile(mention.concept),
                )
                if not (profile.decided and profile.rendering == tidy(form)):
                    yield from self._choices(mention.concept, form, mention.name)

    def _decision(
        self, title: str, concept: str, action: str, value: str | None = None, **whom: str
    ) -> _Offer:
        argument = {"uri": self._view.uri, "id": concept, "action": action, "value": value, **whom}
        return _Offer(title, command=DECIDE, argument=argument)


def _called(verse: Verse) -> str:
    segment = verse.segment
    return (
        segment.label
        if segment.verses or segment.part
        else tr("this message")
        if segment.source
        else tr("this line")
    )


def _action(
    session: Session, view: View, offer: _Offer, diagnostics: Sequence[types.Diagnostic]
) -> types.Command | types.CodeAction:
    client = session.client
    command = types.Command(offer.title, offer.command, arguments=[offer.argument]) if offer.command else None
    edit = workspace_edit(client, [in_view(view, offer.edits)]) if offer.edits else None
    if edit and offer.is_wide:
        edit = previewed(client, edit, offer.title)
    if not client.capability("text_document.code_action.code_action_literal_support"):
        return command or types.Command(offer.title, APPLY_FIX, arguments=[{"edit": edit}])
    settled = []
    if finding := offer.finding:
        place, message = view.lines.range(finding.underlined), view.translation.message(finding)
        settled = [each for each in diagnostics if (each.range, each.message) == (place, message)]
    prefers = offer.preferred and client.capability("text_document.code_action.is_preferred_support")
    return types.CodeAction(
        offer.title, offer.kind, settled or None, is_preferred=prefers or None, edit=edit, command=command
    )
