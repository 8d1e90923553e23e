"""Whether the words around a name or term may agree with it, so that another one could not take its place."""

from rapidfuzz.distance import Levenshtein

from onoma.core.model import Concept
from onoma.core.segments import Span
from onoma.core.text import fold, is_hangul, is_unspaced, words
from onoma.lexicon.forms.listed import languages_of
from onoma.lexicon.forms.variation import bare_word

# Two spellings this alike are one word.
ONE_WORD = 0.6
# Those whose nouns have neither a gender nor a class. Any other may have.
_GENDERLESS = "af az bn en eo et eu fa fi hu hy id ka kk mn ms tl tr uz vi yo"
# The articles that a place or a firm may have, also with a preposition.
_ARTICLES = {
    "ca": "el la els les del al pel",
    "de": "der die das den dem des im ins zum zur vom beim am",
    "el": "ο η το οι τα τον την τη του της των στο στον στη στην στα",
    "es": "el la los las del al",
    "fr": "le la les du des au aux en",
    "it": "il lo la i gli le del della dei al alla ai dal dalla dai nel nella nei sul sulla",
    "nl": "de het",
    "pt": "o a os as do da dos das no na nos nas ao à aos às pelo pela",
}


def may_break_agreement(concept: Concept, language: str | None, text: str, span: Span, new: str) -> bool:
    """Anything in its segment may agree with a common noun. With a name, only its article is looked for."""
    old = text[span.start : span.end]
    if _is_respelled(old, new) or is_unspaced(old) or is_hangul(old[0]):
        return False
    languages, before = languages_of(words(fold(text)), language), words(fold(text[: span.start]))
    is_term = concept.kind == "term" or concept.name.islower()
    if is_term:
        is_genderless = languages and languages.issubset(_GENDERLESS.split())
        return not is_genderless and bool(before or words(text[span.end :]))
    # Someone keeps their gender under any name, and the article of a copied name is that of its rendering.
    if concept.kind in ("person", "deity") or concept.lemma or fold(old) == fold(concept.name):
        return False
    articles = {word for each in languages for word in fold(_ARTICLES.get(each, "")).split()}
    return fold(old)[-1] != fold(new)[-1] and not articles.isdisjoint(before[-1:])


def _is_respelled(old: str, new: str) -> bool:
    """Word for word. A last letter often gives the gender or the number."""
    ours, its = ([bare_word(word) for word in each.split()] for each in (old, new))
    return "".join(ours) == "".join(its) or (
        len(ours) == len(its)
        and all(
            a[-1:] == b[-1:] and Levenshtein.normalized_similarity(a, b) >= ONE_WORD
            for a, b in zip(ours, its, strict=True)
        )
    )
