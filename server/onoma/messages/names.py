"""What to call names, their bearers and the books, in the reader's language."""

from onoma.lexicon.links import Profile
from onoma.messages.language import ENGLISH, Texts, catalogue, language, translated
from onoma.scripture import bearers
from onoma.scripture.books import ENGLISH_NAMES

KINDS = Texts(
    {kind: kind for kind in ("person", "place", "group", "deity", "organisation", "term", "title", "other")}
)
# The index keeps King James's spelling of these well-known names.
_TODAYS_ENGLISH = {
    "Abed-nego": "Abednego",
    "Bath-sheba": "Bathsheba",
    "Beer-sheba": "Beersheba",
    "Beth-el": "Bethel",
    "Beth-lehem": "Bethlehem",
    "Beth-lehemite": "Bethlehemite",
    "Esar-haddon": "Esarhaddon",
    "Kirjath-arba": "Kiriath-arba",
    "Kirjath-jearim": "Kiriath-jearim",
    "Kirjath-sepher": "Kiriath-sepher",
    "Nebuzar-adan": "Nebuzaradan",
    "Padan-aram": "Paddan-aram",
}


def shown_name(profile: Profile, english: str | None = None) -> str:
    """For a list or a heading, where the rendering stands beside it: the reader's own word comes first.

    `english` is that of one bearer, which may not be the concept's.
    """
    name = english or profile.concept.name
    own = catalogue(language(), "names").get(name) if profile.concept.lemma else None
    return own or name_in_sentence(profile, name)


def name_in_sentence(profile: Profile, english: str | None = None) -> str:
    """The team's or the draft's sure rendering comes first, since one more spelling would confuse."""
    concept = profile.concept
    name = english or concept.name
    # Without a lemma, the name is the source's own word.
    if not concept.lemma:
        return name
    if language() == ENGLISH:
        return _TODAYS_ENGLISH.get(name, name)
    rendering = profile.rendering if profile.sure and name == concept.name else None
    return rendering or catalogue(language(), "names").get(name) or _TODAYS_ENGLISH.get(name, name)


def introduced(bearer: bearers.Bearer) -> str:
    """Descriptions are in English only. For other readers, the first verse tells namesakes apart."""
    if language() == ENGLISH:
        return bearers.introduced(bearer)
    name, place = translated(bearer.name, "names"), bearer.id.partition("@")[2].split(".")
    return f"{name} ({book_name(place[0])} {':'.join(place[1:])})" if len(place) > 1 else name


def book_name(code: str) -> str:
    return translated(ENGLISH_NAMES[code], "books") if code in ENGLISH_NAMES else code


def kind_name(kind: str) -> str:
    return KINDS.get(kind, kind)
