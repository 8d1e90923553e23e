"""Hovers: the name under the cursor, then its verse."""

from unicodedata import bidirectional

from lsprotocol import types

from onoma.analysis.deciding.taking_back import Act, made_on, silenced_in
from onoma.analysis.editing.people import for_bearer, possible_bearers, readers_name
from onoma.analysis.results.names import State, count_in_file, state_of
from onoma.core.model import SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.whole_names import whole_name
from onoma.lexicon.writing.proposals import proposals
from onoma.lsp.features.density import describe_measures
from onoma.lsp.features.markup import Markup
from onoma.lsp.state.session import Session
from onoma.lsp.state.view import Verse, View
from onoma.lsp.transport.client import by_turns, in_turns
from onoma.messages.decisions import MADE
from onoma.messages.language import Texts, tr
from onoma.messages.names import introduced, kind_name, shown_name
from onoma.scripture.bearers import called, namesakes
from onoma.scripture.referents import referents

_FORMS = 8
_QUOTED_CHARACTERS = 600
_FAULTS = Texts(
    {
        Verdict.MISSPELLED: "misspelled",
        Verdict.REJECTED: "rejected",
        Verdict.UNTRANSLATED: "untranslated",
        Verdict.OUTRANKED: "not the chosen rendering",
    }
)
_STANDINGS = Texts(
    {
        State.IGNORED: "It is not checked, as {table} says.",
        State.DECIDED: "Chosen rendering “{rendering}”, decided in {table}.",
        State.SURE: "Rendering “{rendering}”, guessed from the draft.",
        State.WEAK: "Rendering “{rendering}”, guessed from the draft on little or mixed evidence.",
        State.UNKNOWN: "No rendering is known yet.",
    }
)


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    view = session.workspace.view(params.text_document.uri)
    offset = view.lines.offset(params.position) if view else 0
    verse = view.verse_at(offset) if view else None
    if view is None or verse is None:
        return None
    formats = session.client.capability("text_document.hover.content_format") or ()
    markup = Markup(list(formats[:1]) == [types.MarkupKind.Markdown])
    learner = session.workspace.learner(view.translation)
    mention = verse.mention_at(offset) if learner.is_ready else None
    # Before any edit can have its turn.
    place = view.lines.range(verse.segment.locate(mention.span)) if mention else None
    if mention:
        _describe_name(markup, view, verse, mention, await _count(view, mention.concept))
    if not verse.segment.part:
        if mention:
            markup.rule()
        _describe_verse(markup, view, verse, learner.is_ready)
        if learner.is_ready and verse.segment.text:
            function_words = await learner.function_words()
            await by_turns(describe_measures(markup, view, verse, function_words, in_full=not mention))
        _describe_source(markup, verse, in_full=not mention)
    elif not mention:
        return None
    content = markup.content()
    return types.Hover(content if formats else content.value, place)


def _describe_name(markup: Markup, view: View, verse: Verse, mention: Mention, count: str) -> None:
    renderings = view.translation.linker.renderings
    profile = whole_name(renderings, mention.concept)
    concept, bearers = profile.concept, possible_bearers(renderings, verse.passage, mention)
    if renderings.is_decided(concept.id):
        profile = profile._replace(decided=True)
    name = shown_name(
        profile, called(bearers[0], renderings.bundled(concept.id)) if len(bearers) == 1 else None
    )
    word = concept.lemma or (mention.name.word if mention.name else "")
    facts = [word, concept.transliteration, kind_name(concept.kind), concept.id]
    others = dict.fromkeys(fact for fact in facts if fact and fact.casefold() != name.casefold())
    # VS Code shows only six paragraphs below a finding.
    who = [tr("This is {who}.", who=f", {tr('or')} ".join(map(introduced, bearers)))] if bearers else []
    markup.paragraph(" · ".join([*others, *who]), lead=name)
    if mention.name:
        profile = for_bearer(renderings, profile, mention.name)
    decision = view.translation.table.decisions.get(mention.concept)
    table = decision.path.name if decision and decision.path else tr("the table")
    standing = _STANDINGS[state_of(view.translation, profile)]
    markup.paragraph(standing.format(rendering=profile.rendering, table=table) + count)
    for act, value in made_on(view.translation, mention.concept):
        if act is Act.NOTE:
            markup.paragraph(MADE[act].format(name=name, value=value))
    # The word after each form keeps a count from joining it in a right-to-left script.
    forms = [
        (
            tr("“{word}” used {count}×", word=each.text, count=each.uses)
            + f" ({tr('a rival spelling')})" * each.rival
        )
        for each in profile.spellings[:_FORMS]
    ]
    if rest := len(profile.spellings[_FORMS:]):
        forms.append(tr("and {rest} more", rest=rest))
    if forms:
        markup.paragraph(tr("Forms: {forms}.", forms=", ".join(forms)))


async def _count(view: View, concept: str) -> str:
    counts = [
        count_in_file(view.translation, path, concept) async for path in in_turns(view.translation.files)
    ]
    rendered, expected = sum(each[0] for each in counts), sum(each[1] for each in counts)
    return (
        " " + tr("Rendered in {rendered} of {expected} places.", rendered=rendered, expected=expected)
        if expected
        else ""
    )


def _describe_verse(markup: Markup, view: View, verse: Verse, is_ready: bool) -> None:
    segment = verse.segment
    lead = segment.ref if segment.verses else tr("Names")
    names = verse.source_names()
    if not is_ready:
        listed = ", ".join(readers_name(view.translation.linker.renderings, name) for name, _ in names)
        markup.paragraph(f"{listed}. " * bool(listed) + tr("Onoma is still learning the names."), lead=lead)
    else:
        marks = [_mark(view, name, mention) for name, mention in names] or [
            tr("The source has no names here.")
        ]
        added = [each for each in verse.links.mentions if each.name is None]
        marks += [f"+ “{mention.text}” ({tr('not in the source')})" for mention in added]
        markup.paragraph(" · ".join(marks), lead=lead)
        _describe_proposals(markup, view, verse)
    for concept, (act, value) in silenced_in(view.translation, verse.passage):
        markup.paragraph(MADE[act].format(name=view.name_of(concept), value=value))


def _describe_source(markup: Markup, verse: Verse, in_full: bool) -> None:
    _describe_people(markup, verse, in_full)
    if source := " ".join(part.shown() for part in verse.passage.source):
        markup.quote(source if len(source) <= _QUOTED_CHARACTERS else f"{source[:_QUOTED_CHARACTERS]}…")


def _describe_proposals(markup: Markup, view: View, verse: Verse) -> None:
    for concept in dict.fromkeys(name.concept for name in verse.links.absent):
        if forms := proposals(view.translation.linker.renderings, concept):
            quoted = ", ".join(f"“{form}”" for form in forms)
            markup.paragraph(
                tr(
                    "{name} has no rendering yet. Proposed from the other names: {quoted}.",
                    name=view.name_of(concept),
                    quoted=quoted,
                )
            )


def _describe_people(markup: Markup, verse: Verse, in_full: bool) -> None:
    found = referents(*verse.passage.original)
    if found is None:
        return
    unnamed = [each for each in found.unnamed if each not in (*found.speakers, *found.named)]
    # A name alone says who it is, unless others have it too.
    named = [each for each in found.named if each.description and len(namesakes(each.concepts[0])) > 1]
    for lead, bearers in (
        (tr("Named:"), named if in_full else ()),
        (tr("Speaking:"), found.speakers),
        (tr("Referred to:"), unnamed),
    ):
        if bearers:
            markup.paragraph(" · ".join(map(introduced, bearers)), lead=lead)


def _mark(view: View, name: SourceName, mention: Mention | None) -> str:
    renderings = view.translation.linker.renderings
    rendering = for_bearer(renderings, renderings.profile(name.concept), name).rendering
    word = rendering or readers_name(renderings, name)
    # Without this mark, a right-to-left name would trade places with the next name's tick.
    word += "\u200e" * any(bidirectional(letter) in ("R", "AL") for letter in word)
    if mention is None:
        return f"✗ {word}"
    if mention.verdict is Verdict.RIGHT:
        return f"✓ {word}"
    is_anothers = mention.verdict is Verdict.OUTRANKED and renderings.other_bearer(name, key_of(mention.text))
    return f"✗ {word} ({tr('spelled as another bearer') if is_anothers else _FAULTS[mention.verdict]})"
