"""Whether a replacement may be written with nobody looking."""

from itertools import islice

import regex
from rapidfuzz.distance import Levenshtein

from onoma.core.languages import primary_language
from onoma.core.model import DIVINE_NAMES, Role
from onoma.core.runs import Cut, runs_of
from onoma.core.segments import Span
from onoma.core.text import APOSTROPHES, HYPHENS, word_spans
from onoma.core.tokens import CLOSING_MARKS, LOWER, follows_a_word, key_of, letters_of, tokens_of
from onoma.formats import seams
from onoma.lexicon.forms.respelling import ends_otherwise, is_vowel
from onoma.lexicon.forms.variation import Grammar, Relation, bare
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.agreement import ONE_WORD, may_break_agreement

# The share of a word's uses that may be for something else, while it is still surely this name.
_OTHER_USES = 0.1
_JOINT = f"[{APOSTROPHES}{regex.escape(HYPHENS)}]"
_SET_OFF_PREFIX = regex.compile(rf"(?<=\b\p{{L}}\p{{Ll}}{{0,5}}{_JOINT})")
# English 's suits any name, unlike the bare apostrophe after an s.
_SET_OFF_ENDING = regex.compile(rf"{_JOINT}(?!s\b)(?P<letters>\p{{Ll}}+)|(?<=s)[{APOSTROPHES}]\s")
# By language, the small words that stand only before a consonant, and those only before a vowel.
_BEFORE_ONE_SOUND = {
    "en": ("a", "an"),
    "fr": ("le la de du au que ce", "cet"),
    "it": ("il lo la del della al alla dal dalla nel nella sul sulla", "ed ad"),
    "ca": ("el la de del al pel", ""),
    "hu": ("a", "az"),
    "ru": ("о", "об"),
    "cy": ("y a", "yr ac"),
}


def is_safe(renderings: Renderings, mention: Mention, text: str, replacement: str) -> bool:
    """Whether the team has ruled out this very word, it is surely the name, and only its spelling changes."""
    concept, key = mention.concept, key_of(mention.text)
    word, new = bare(key), bare(key_of(replacement))
    known, language = renderings.concept(concept), renderings.table.language
    return (
        mention.verdict is Verdict.REJECTED
        and mention.name is not None
        # Where the source spells the name in another way, as in Josech, the draft may be following it.
        and not mention.name.spelling
        and renderings.is_decided(concept)
        and any(form.letters == new for form in renderings.right_forms(concept)[:1])
        # What a wildcard or an inflection matched may need an ending that only a person can choose.
        and any(form.letters == word for form in renderings.rejected_forms(concept))
        and (
            key[0] != LOWER
            or (mention.name.role is Role.REQUIRED and not _is_here(renderings, concept, text))
        )
        and not is_common_word(renderings, concept, key, follows_a_word(text, mention.span.start))
        and not is_another_name(renderings, concept, key)
        and not any(changes_an_affix(renderings.grammar, *pair) for pair in _pairs(mention.text, replacement))
        and not _inflects_a_rejected_form(renderings, concept, word)
        and with_its_piece(text, mention.span, replacement) == mention.span
        and suits_its_place(renderings, text, mention.span, replacement)
        and not may_break_agreement(known, language, text, mention.span, replacement)
        # Scripture abbreviates no name, so such a mark has probably strayed into the table.
        and not (known.lemma and replacement[-1] in CLOSING_MARKS)
    )


def suits_its_place(renderings: Renderings, text: str, span: Span, new: str) -> bool:
    """Whether all that touches a name can stay as it is."""
    return (
        not seams.is_in_doubt(text, span, new)
        and not _is_part_of_a_word(renderings, text, span)
        and suits_its_prefix(renderings, text, span, new)
        and suits_its_ending(renderings, text, span, new)
    )


def suits_its_prefix(renderings: Renderings, text: str, span: Span, new: str) -> bool:
    """What stands before a name, as in "d'Anvers", "u-Isaya" and "an Inuk", may be so only before a vowel."""
    has_vowel = is_vowel(new[0].lower())
    if is_vowel(text[span.start].lower()) == has_vowel:
        return True
    language = primary_language(renderings.table.language or "")
    before_a_consonant, before_a_vowel = _BEFORE_ONE_SOUND.get(language, ("", ""))
    unfit = (before_a_consonant if has_vowel else before_a_vowel).split()
    before = "".join(text[: span.start].lower().split()[-1:])
    return before not in unfit and not _SET_OFF_PREFIX.match(text, span.start)


def _is_part_of_a_word(renderings: Renderings, text: str, span: Span) -> bool:
    """In katakana, or between zero-width spaces if the draft parts its words so."""
    marks_words = renderings.lexicon.marks_words
    runs = (run._replace(marks_words=run.marks_words and marks_words) for run in runs_of(text))
    return any(run.cut(run.starts.index(at)) is Cut.INSIDE for run in runs for at in span if at in run.starts)


def suits_its_ending(renderings: Renderings, text: str, span: Span, new: str) -> bool:
    """What is set off after a name, as in "Petrus'un", may adapt to its last sounds."""
    ending = _SET_OFF_ENDING.match(text, span.end)
    return (
        ending is None
        or ending["letters"] in renderings.lexicon.endings.get(new, ())
        or not ends_otherwise(text[span.start : span.end], new)
    )


def _pairs(old: str, new: str) -> set[tuple[str, str]]:
    """The bare letters of both, and of their words in turn, since each word of a name may be inflected."""
    pairs = [(old, new), *zip(old.split(), new.split(), strict=False)]
    return {(bare(key_of(one)), bare(key_of(other))) for one, other in pairs}


def with_its_piece(text: str, span: Span, name: str) -> Span:
    """The span, with the rest of the name if a stray space has cut that off and it would be left over."""

    def letters(part: str) -> str:
        return "".join(bare(token.key) for token in tokens_of(part) if "-" not in token.key)

    start, end = span
    before, after = list(word_spans(text[:start]))[-1:], islice(word_spans(text, end), 1)
    wider = [Span(each.start, end) for each in before] + [Span(start, each.end) for each in after]
    pieces = (each for each in wider if letters(text[each.start : each.end]) == letters(name))
    return span if letters(text[start:end]) == letters(name) else next(pieces, span)


def _is_here(renderings: Renderings, concept: str, text: str) -> bool:
    """Without capitals, a word that stands beside the name's right form may only resemble it."""
    judgements = (renderings.judge(concept, token.key) for token in tokens_of(text))
    return any(judgement and judgement.verdict is Verdict.RIGHT for judgement in judgements)


def is_common_word(renderings: Renderings, concept: str, key: str, inside_a_clause: bool = True) -> bool:
    """Whether the draft also has this word where no name is meant."""
    lexicon = renderings.lexicon
    if key[0] != LOWER and renderings.concept(concept).kind != "term":
        # A capital marks a name, unless the word has it from its place.
        return not inside_a_clause and LOWER + letters_of(key) in lexicon.ordinary
    form = lexicon.forms.get(key)
    if form is None:
        return key in lexicon.ordinary
    return form.by_chance or form.strays > _OTHER_USES * form.linked


def is_another_name(renderings: Renderings, concept: str, key: str) -> bool:
    """Whether the word is the right form of a different name, in the table or in much of its use."""
    form, letters = renderings.lexicon.forms.get(key), bare(key)
    own = renderings.concept(concept).name
    others = [
        other
        for other in (*(form.uses if form else ()), *renderings.decided_as(letters))
        if renderings.concept(other).name != own and not {concept, other} <= {*DIVINE_NAMES}
    ]
    uses = [
        known
        for other in dict.fromkeys(others)
        for known in renderings.right_forms(other)
        if known.letters == letters
    ]
    times = sum(known.use.times for known in uses)
    return any(known.decided for known in uses) or (form is not None and times > _OTHER_USES * form.linked)


def follows_the_source(renderings: Renderings, word: str) -> bool:
    """Whether the draft has this word only where the source spells the name unusually: Nebuchadrezzar."""
    form = renderings.lexicon.forms.get(key_of(word))
    return form is not None and all(sum(use.variants.values()) >= use.times > 1 for use in form.uses.values())


def changes_an_affix(grammar: Grammar, word: str, new: str) -> bool:
    """Whether two spellings of one word differ, wholly or in part, by an affix of this draft."""
    changes = Levenshtein.distance(word, new)
    return any(
        (start, end) != (new_start, new_end)
        and Levenshtein.distance(stem, new_stem) < changes
        and Levenshtein.normalized_similarity(stem, new_stem) >= ONE_WORD
        for start, stem, end in _cuts(grammar, word)
        for new_start, new_stem, new_end in _cuts(grammar, new)
    )


def _cuts(grammar: Grammar, word: str) -> list[tuple[str, str, str]]:
    """Each way to read a word as a learned prefix, a stem and a learned suffix. Either may be empty."""
    return [
        (word[:start], word[start:end], word[end:])
        for start in range(len(word))
        if grammar.is_prefix(word[:start])
        for end in range(start + 2, len(word) + 1)
        if grammar.is_suffix(word[end:])
    ]


def _inflects_a_rejected_form(renderings: Renderings, concept: str, word: str) -> bool:
    """A table that lists two cases of a rejected word does not say which of them the rendering is in."""
    for form in renderings.rejected_forms(concept):
        if form.letters == word:
            break
        if renderings.grammar.relate(form.letters, word) is Relation.INFLECTED:
            return True
    return False
