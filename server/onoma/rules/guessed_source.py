"""The names of a source text that no table lists.

Much that has a capital is no name, and most names occur too seldom to have a learned rendering. So the
fitted model weighs each word that may be a name, by what this translation does with it and with its like.
"""

from collections.abc import Iterator, Sequence

import regex
from rapidfuzz.distance import Indel

from onoma.core import trees
from onoma.core.model import THRESHOLD, Code, Finding, Reason, Role, SourceName
from onoma.core.segments import Span
from onoma.core.text import words
from onoma.core.tokens import is_small, key_of
from onoma.lexicon.links import Verdict
from onoma.link.placing import likeliest_place
from onoma.rules.surroundings import Surroundings
from onoma.sources.capitals import ALIKE, WORDS, Place, Word, is_prose, likeness, read, shares_a_root
from onoma.sources.counterparts import Doubt, Facing, compare
from onoma.sources.usage import STEADY, Usage

# Below this probability a doubt is not worth a finding.
_FAINT = 0.25
# What is left of a finding's probability where something accounts for it.
_EXPLAINED = 0.2
# From this likeness a word is a name gone wrong, and not another name.
_GARBLED = 0.5
# A fix writes a word that more than this share of the name's segments have.
_USUAL = 0.4
# A translation that keeps this share of the source's small words is in the same language.
_SAME_LANGUAGE = 0.6
# Capitalised words of a title may have so many small ones between them: Bank of the West.
_WITHIN_A_TITLE = 3
_OPENING_QUOTE, _CLOSING_QUOTE = (
    regex.compile(r"(?<=\p{Quotation_Mark})"),
    regex.compile(r"\p{Quotation_Mark}"),
)
# Of three letters or more, since languages share shorter words.
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?<=\b([a-z]{3,} ))"), regex.compile(r" (?:[a-z]{3,}|-+\w+)|:\w+")


def with_guesses(here: Surroundings, findings: Sequence[Finding], usage: Usage) -> list[Finding]:
    """The rules' findings on listed names, and the model's on all the others."""
    source = " ".join(part.text for part in here.passage.source)
    if here.links.copied:
        # Whoever changed a capital or a placeholder has looked at the rest, and took its terms for commands.
        is_untouched = words(here.segment.shown()) == words(_shown_source(here))
        listed_names = (name for name in here.links.absent if is_untouched or not name.word.islower())
        wants_change = any(_is_listed(here, name.concept) and _differs(here, name) for name in listed_names)
        is_left = is_untouched and usage.shared < _SAME_LANGUAGE and is_prose(source, read(source).words)
        return list(findings) if wants_change or is_left else []
    facing = compare(source, here.segment.text, usage)
    listed = [_excused(here, each, facing) for each in findings if _is_listed(here, each.concept)]
    ruled = [each for each in findings if not _is_listed(here, each.concept)]
    taken = [each.span for each in listed if each.probability > _EXPLAINED]
    taken += (m.span for m in here.linked if _is_listed(here, m.concept))
    guessed = list(_lost(here, facing, ruled, taken))
    # Where a name is lost, a stray one is most often the same mistake.
    if all(each.probability < THRESHOLD for each in guessed):
        guessed += _added(here, facing.turned, taken)
    concepts, spans = {each.concept for each in guessed}, [each.span for each in guessed]
    others = (each for each in ruled if each.concept not in concepts and not _overlaps(each.span, spans))
    return [*listed, *guessed, *(each._replace(probability=_EXPLAINED * each.probability) for each in others)]


def _shown_source(here: Surroundings) -> str:
    return " ".join(part.shown() for part in here.passage.source)


def _is_listed(here: Surroundings, concept: str) -> bool:
    """To dismiss a finding on a guess does not say that it is a name."""
    entry = here.renderings.table.decisions.get(concept)
    return entry is not None and bool(entry.forms or entry.reject or entry.ignore or not entry.dismiss)


def _differs(here: Surroundings, name: SourceName) -> bool:
    entry = here.renderings.table.decisions.get(name.concept)
    return bool(entry and entry.forms) and not any(
        name.word.casefold().startswith(form.casefold()) for form in (entry.forms if entry else ())
    )


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)


def _weighed(facing: Facing) -> list[tuple[float, Doubt]]:
    weighed = ((trees.probability(doubt.clues), doubt) for doubt in facing.doubts())
    return sorted((each for each in weighed if each[0] >= _FAINT), key=lambda each: -each[0])


def _lost(
    here: Surroundings, facing: Facing, ruled: Sequence[Finding], taken: list[Span]
) -> Iterator[Finding]:
    seen = set()
    for probability, doubt in _weighed(facing):
        if facing.own.side.nouns_have_capitals and not doubt.usual:
            # Any noun may seem lost beside a garbled name.
            garbled = list(_garbled(facing).values())
            doubt = doubt._replace(place=garbled[0]) if garbled and doubt.place not in garbled else doubt
        name = _source_name(here, doubt.place, len(facing.own.text))
        if name.concept in seen or _is_listed(here, name.concept):
            continue
        seen.add(name.concept)
        # What the rules suggest has the right form for its place, if other segments vouch for it.
        own = next((each for each in ruled if each.concept == name.concept and each.name), None)
        forms = own.suggestions if own and doubt.clues.rendered > 1 else ()
        if (
            doubt.usual
            and doubt.clues.usual_uses > max(1, _USUAL * doubt.clues.stem_uses)
            and (doubt.clues.named or doubt.clues.usual_alike >= ALIKE)
        ):
            forms = forms or ((doubt.usual.text,) if facing.own.side.owns_its_stem(doubt.place.word) else ())
        code, span = _culprit(facing, doubt, taken)
        if span is None and own and own.found and not is_small(key_of(own.found)):
            code, span = own.code, own.span
        if span is None and own and own.code is Code.MISSING:
            span = own.span
        if span is None:
            at = likeliest_place(
                here.segment.text, here.links.mentions, name, here.renderings.lexicon.contexts
            )
            span = Span(at, at)
        taken.append(span)
        found = here.segment.text[span.start : span.end] or None
        forms = tuple(form for form in forms if form != found)
        yield Finding(code, name.concept, here.segment, span, probability, Reason.GUESSED, found, forms, name)


def _source_name(here: Surroundings, place: Place, length: int) -> SourceName:
    """The known name that holds the word, else one for this word alone."""
    (start, end), part = place.span, 0
    for segment in here.passage.source[:-1]:
        if start <= (size := len(segment.text)):
            break
        start, end, part = start - size - 1, end - size - 1, part + 1
    for name in here.passage.names:
        if name.part == part and name.span and _overlaps(name.span, [Span(start, end)]):
            return name
    word = place.word
    return SourceName(word.key, place.span.start / length, word=word.text, span=Span(start, end), part=part)


def _culprit(facing: Facing, doubt: Doubt, taken: Sequence[Span]) -> tuple[Code, Span | None]:
    """What stands in the name's place: its copy, something like it, or a name that nothing explains."""
    word, back = doubt.place.word, facing.turned
    models = [word, doubt.usual or word]
    # Some common word or other name is always a little like it.
    odd = {each.word.text for each in back.unmatched}
    odd.update(each.word.text for each in back.own.capitals if back.own.side.uses.get(each.word.key, 1) == 1)
    near = [
        (alike, place)
        for place in facing.other.places
        if facing.is_free(place.word, word)
        and (alike := max(likeness(model, place.word) for model in models)) >= _GARBLED
        and not _overlaps(place.span, taken)
        and (place.word.text in odd or (alike >= ALIKE and _may_be_a_form(place.word, models, back)))
    ]
    if near:
        place = max(near, key=lambda each: each[0])[1]
        return Code.UNTRANSLATED if place.word.key == word.key else Code.MISSPELLED, place.span
    spare = [place for place in back.unmatched if place.telling and not _overlaps(place.span, taken)]
    garbled = _garbled(facing) if spare else {}
    spare = [place for place in spare if place.number not in garbled]
    if spare and not facing.other.side.nouns_have_capitals:
        wanted = doubt.place.span.start * len(facing.other.text) / len(facing.own.text)
        return Code.WRONG, min(spare, key=lambda place: abs(place.span.start - wanted)).span
    return Code.MISSING, None


def _garbled(facing: Facing) -> dict[int, Place]:
    """By the number of an unheard-of name opposite, the word here that it is very like."""
    uses = facing.other.side.uses
    return {
        its.number: place
        for its in facing.turned.unmatched
        for place in facing.unmatched
        if uses.get(its.word.key, 1) == 1 and likeness(place.word, its.word) >= ALIKE
    }


def _may_be_a_form(its: Word, models: Sequence[Word], back: Facing) -> bool:
    """A word that is used elsewhere needs the name's letters, and must not render another word here."""
    if back.own.side.uses.get(its.key, 1) == 1 or any(model.onset == its.onset for model in models):
        return True
    letters = max(Indel.normalized_similarity(model.roman, its.roman) for model in models)
    return letters >= ALIKE and back.partner(its) < STEADY


def _added(here: Surroundings, back: Facing, taken: Sequence[Span]) -> Iterator[Finding]:
    for probability, doubt in _weighed(back):
        span, word = doubt.place.span, doubt.place.word
        concept = next((m.concept for m in here.links.mentions if _overlaps(m.span, [span])), word.key)
        if not (_overlaps(span, taken) or _is_listed(here, concept)):
            yield Finding(Code.INSERTED, concept, here.segment, span, probability, Reason.GUESSED, word.text)


def _excused(here: Surroundings, finding: Finding, facing: Facing) -> Finding:
    """A glossary does not list every word for a thing, nor every title that holds a name."""
    forms = here.renderings.table.decisions[finding.concept].source
    is_term = bool(forms) and forms[0].islower()
    if finding.code is Code.INSERTED:
        is_excused = is_term or (finding.reason is None and _renders_another_word(here, finding, facing))
    elif finding.code is Code.WRONG:
        # Nobody repeats a term just as often as the source does.
        is_excused = (
            is_term
            and finding.reason is None
            and any(each.concept == finding.concept and each.verdict is Verdict.RIGHT for each in here.linked)
        )
    else:
        is_excused = finding.code is Code.UNTRANSLATED and (
            _is_in_a_copied_title(finding, facing) or _is_a_command(finding, _shown_source(here))
        )
    return finding._replace(probability=_EXPLAINED * finding.probability) if is_excused else finding


def _renders_another_word(here: Surroundings, finding: Finding, facing: Facing) -> bool:
    """As a country's name does its abbreviation, or "Colombian" a word that the table lacks."""
    found = [place.word for place in facing.other.places if _overlaps(place.span, [finding.span])]
    guesses = (name.word for name in here.passage.names if not _is_listed(here, name.concept))
    named = {facing.own.side.named.get(WORDS[guess].stems[0]) for guess in guesses}
    asked = (name for name in here.passage.names if name.role is not Role.TITLE)
    listed = {word for name in asked if _is_listed(here, name.concept) for word in words(name.word)}
    others = [its for its in facing.own.words if not (its.capital and its.text in listed)]
    return any(word.stems[0] in named or any(shares_a_root(word, its) for its in others) for word in found)


def _is_a_command(finding: Finding, source: str) -> bool:
    """Whether a term in lower case is copied in quotes, or with the word or option beside it: "git push"."""
    text, (start, end) = finding.segment.text, finding.span
    if not (found := text[start:end]).islower():
        return False
    if _OPENING_QUOTE.match(text, start) and _CLOSING_QUOTE.match(text, end):
        return True
    before = _WORD_BEFORE.match(text, start)
    after = _WORD_AFTER.match(finding.segment.shown(Span(end, len(text))))
    phrases = [before[1] + found] if before else []
    phrases += [found + after[0]] if after else []
    return any(regex.search(rf"(?<!\w){regex.escape(phrase)}(?!\w)", source) for phrase in phrases)


def _is_in_a_copied_title(finding: Finding, facing: Facing) -> bool:
    """Whether the copy runs on to another capitalised word, as in "Royal Bank of Scotland"."""
    source, text, span = facing.own.text, facing.other.text, finding.span
    own = [place.number for place in facing.other.places if _overlaps(place.span, [span])]
    for place in facing.other.capitals if own else ():
        start, end = min(place.span.start, span.start), max(place.span.end, span.end)
        is_near = 0 < max(own[0] - place.number, place.number - own[-1]) <= _WITHIN_A_TITLE
        is_unbroken = text[start:end].replace(" ", "").isalpha()
        if (
            is_near
            and is_unbroken
            and (place.telling or place.number > own[-1])
            and text[start:end] in source
        ):
            return True
    return False
