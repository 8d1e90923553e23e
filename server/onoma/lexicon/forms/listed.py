"""The affixes of some languages, for a source and for a translation that is too short to show its own."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import regex

from onoma.core.languages import likeliest_languages, primary_language
from onoma.core.text import fold, is_hangul
from onoma.lexicon.forms.affixes import NONE, Affixes, Bases


def _choices(*slots: str) -> frozenset[str]:
    """Every way to take at most one affix from each slot, in order."""
    return frozenset(fold("".join(chosen)) for chosen in product(*(["", *slot.split()] for slot in slots)))


def _pairs(pairs: str) -> tuple[tuple[str, str], ...]:
    return tuple((first, second) for first, _, second in (pair.partition(":") for pair in pairs.split()))


def _endings(endings: str, replaced: str = "", fleeting: str = "", changed: str = "") -> Affixes:
    plain = ("", *fold(replaced).split())
    return Affixes(NONE, _choices(endings), plain, fleeting=fleeting, changed=_pairs(changed))


# A script tells its own affixes.
_BY_SCRIPT = {
    "Hebrew": Affixes(_choices("ו", "ש כש", "ב כ ל מ", "ה"), _choices("ה ים ות"), ("", "י"), shortest_stem=2),
    "Arabic": Affixes(
        _choices("و ف", "ب ك ل", "ال") | _choices("و ف", "لل"), _choices("ا ات ون ين ها هم كم نا")
    ),
    "Syriac": Affixes(_choices("ܘ", "ܕ", "ܒ ܠ")),
    "Cyrillic": _endings(
        "а я у ю е и ы і ї о ь й ом ем ём ой ей ою ею єю єм ам ям ах ях ов ев ів ами ями ові еві єві "
        "ым им ых их ые ие ую ого его ому ему ої ій ыми ими",
        "ь й ий ый ая а я о ое ые ие ой ы и е",
        "еоа",
        "єв:їв ов:ів ц:к з:г етр:ётр льв:лев",
    ),
    "Greek": _endings("α ε η ι ο ω ᾳ ῃ ῳ ς ν αν ας ην ης οι ον ου ων οις ους", "ος ης ας ς α η ο οι ον"),
    "Hangul": Affixes(
        suffixes=_choices(
            "이 들 님",
            "이 가 을 를 의 에 에게 에게서 에서 께 께서 와 과 로 으로 부터 까지 "
            "한테 처럼 보다 라는 이라는 라고 이라고 이다 입니다 였다 이었다",
            "은 는 도 만",
        ),
        shortest_stem=2,
    ),
    "Ethiopic": Affixes(_choices("የ ለ በ ከ ስለ ወደ እንደ"), _choices("ን", "ም ና ስ"), shortest_stem=2),
    "Armenian": _endings("ը ն ի ին ից ով ում ու յի յին յից յով յում"),
    "Georgian": _endings("მ ს მა ის ით ად ში ზე სა ისა თან ისთვის", "ი ა ე"),
}

# The Korean particles that have one form after a consonant and another after a vowel.
_PARTICLES = _pairs("이라:라 이었:였 이다:이다 으로:로 은:는 을:를 과:와 이:가")
# "And", then a preposition, unless that has fused with the article. A waw after it is the name's vowel.
_CLITICS = [
    regex.compile(rf"(?:{letters})\p{{M}}*+(?![\u05d5\u0648])(?=\X{{2}})")
    for letters in (r"[\u05d5\u0648\u0641]", r"[\u05d1\u05db\u05dc\u05de\u0628\u0643]|\u0644(?!\p{M}*\u0644)")
]
# Those that end no name, as 와 ends that of Eve.
_SURE_PARTICLES = ("의", "을", "를", "은", "는", "과", "에게", "에서", "으로")

_SOUTH_SLAVIC = _endings("a e i o u om em ju ja jem oj ov ova ovo ovi ovu", "a e o", "a", "c:k z:g")
_CZECH = _endings("a e ě i o u y ou em om ovi ův ova ovo ej", "a e o", "e", "z:h c:k ř:r")
# Languages that add nothing to a name, or only after an apostrophe.
UNINFLECTED = frozenset(("en", "es", "pt", "fr", "it", "ca", "tr", "sw", "tl", "vi"))
_GENITIVE = _endings("s")
# Many languages share the Latin letters, and an ending of one makes another name in the next
# (Daniela). Those that add nothing to a name are here so that they can be told from the rest.
_BY_LANGUAGE = {
    "fi": Affixes(
        suffixes=_choices("i", "n a ä ta tä na nä lle lla llä lta ltä ssa ssä sta stä ksi in an än on en hin")
        | _choices("e", "lle lla llä lta ltä ssa ssä sta stä"),
        # Matti, Matille; Helsinki, Helsingissä; Turku, Turussa.
        changed=tuple(
            (weak + vowel, strong + vowel)
            for weak, strong in (("k", "kk"), ("t", "tt"), ("p", "pp"), ("ng", "nk"), ("d", "t"), ("r", "rk"))
            for vowel in "aiouyäö"
        ),
    ),
    "et": Affixes(suffixes=_choices("i e a", "le lt st ga ks sse l s")),
    "hu": _endings("t ot et öt at nak nek ban ben ba be ból ből ra re ról ről hoz hez höz tól től nál nél "
                   "val vel ral rel nal nel sal sel on en ön ért ig n", changed="á:a é:e"),
    "pl": _endings("a e i o u y ą ę ie em iem owi owie ów om ach ami ego emu im ej", "a o i y", "e",
                   "rz:r c:k dz:g c:t dz:d ow:ów od:ód"),
    "cs": _CZECH,
    "sk": _CZECH,
    "hr": _SOUTH_SLAVIC,
    "sl": _SOUTH_SLAVIC,
    "lt": _endings("o ą ę į ų u ui ai ei os ės io iui iu oje ėje yje e", "as is ys us a ė"),
    "lv": _endings("a u am ai as ā ī ē im es ei", "s is a e"),
    "la": _endings("i o e um am em ae is que", "us a as es"),
    "ro": _endings("ul ului ei lui", "a"),
    "eu": _endings("k ek ri ren rekin ko ra tik n en i ekin"),
    "id": _endings("nya lah kah pun"),
    **dict.fromkeys(("de", "nl", "sv", "da", "no"), _GENITIVE),
    **dict.fromkeys(UNINFLECTED, Affixes()),
}  # fmt: skip
# What common nouns take, beside the plural in -s.
_PLURALS = {
    **dict.fromkeys(("de", "nl", "sv", "da", "no"), _endings("e n en er ern es nen")),
    "fr": _endings("x", changed="au:al"),
    "it": _endings("i e", "o a e"),
    "tr": _endings(
        "lar ler ları leri ı ü u ın ün un nın da de ta te dan den ya ye yı sı", changed="b:p c:ç d:t ğ:k"
    ),
}
# Celtic languages change the first letters of a name. Each pair is what is written, and what it stands for.
_GAELIC = _pairs("bh:b ch:c dh:d fh:f gh:g mh:m ph:p sh:s th:t")
_MUTATIONS = {
    "cy": _pairs("g:c ngh:c ch:c b:p mh:p ph:p d:t nh:t th:t f:b m:b dd:d n:d ng:g :g l:ll f:m r:rh"),
    "ga": _GAELIC,
    "gd": _GAELIC,
}
_SCRIPT = regex.compile("|".join(rf"(?P<{script}>\p{{{script}}})" for script in ("Latin", *_BY_SCRIPT)))
# The scripts of India, where a case ending is joined to a name or replaces its final virama.
_INDIC = regex.compile(r"[\u0900-\u0dff]")
VIRAMAS = "\u094d\u09cd\u0bcd\u0c4d\u0ccd\u0d4d\u0dca"
_LONGEST_INDIC_ENDING = 10
# Tamil and Malayalam change a last m before an ending.
_DRAVIDIAN_STEMS = _pairs("த்த:ம் ത്ത:ം")
_POSTPOSITIONS = _choices("ने को से का की के ले लाई ाने ाला ाचा ाची কে ের") - NONE
# With no word to tell the language by, only a long stem makes an ending likely.
_LONG_STEM = 5

ANY_LANGUAGE = frozenset(_BY_LANGUAGE)
ENGLISH = frozenset({"en"})


def languages_of(words: Iterable[str], declared: str | None = None) -> frozenset[str]:
    """The languages in Latin letters that these folded words may be in. Empty if nothing tells."""
    if declared:
        return frozenset({primary_language(declared)})
    languages = likeliest_languages(words, tuple(_BY_LANGUAGE))
    # Short words are on many lists by chance, and English is by far the commonest source.
    return ENGLISH if "en" in languages else languages


@lru_cache(maxsize=256)
def bases_in(languages: frozenset[str], *, plurals: bool) -> Bases:
    """A function from a folded word to the dictionary forms that it may have in these languages."""
    latin = [_BY_LANGUAGE[language] for language in sorted(languages & ANY_LANGUAGE)]
    if not languages:
        latin = [replace(affixes, shortest_stem=_LONG_STEM) for affixes in _BY_LANGUAGE.values()]
    if plurals:
        latin += {_PLURALS[language] for language in languages & _PLURALS.keys()}

    def bases(word: str) -> set[str]:
        if _INDIC.match(word):
            return set(_indic_bases(word))
        script = _SCRIPT.match(word)
        if script is None:
            return set()
        if script.lastgroup in _BY_SCRIPT:
            return set(_BY_SCRIPT[script.lastgroup].bases(word))
        found = {base for affixes in latin for base in affixes.bases(word)}
        return found.union(_singulars(word)) if plurals else found

    return bases


def dictionary_forms(word: str, language: str | None) -> set[str]:
    """Those that a folded name may have. In Latin letters none, unless the language is known."""
    languages = languages_of((), language) if language else ENGLISH
    mutations = (pair for each in languages for pair in _MUTATIONS.get(each, ()))
    unmutated = {plain + word.removeprefix(start) for start, plain in mutations if word.startswith(start)}
    return unmutated.union(bases_in(languages, plurals=False)(word))


def affixed(prefix: str, name: str, suffix: str) -> str | None:
    """A name with the affixes that another had, in the scripts whose affixes go on any name."""
    script = (match := _SCRIPT.match(name)) and match.lastgroup
    affixes = _BY_SCRIPT.get(script or "", Affixes())
    if not (affixes.is_prefix(fold(prefix)) and affixes.is_suffix(fold(suffix))):
        return None
    if script == "Hangul" and is_hangul(name[-1]):
        return name + _particle_after(name, suffix)
    if name.startswith("ال") and prefix.endswith("ل"):
        # The prefix has the article already, or is the preposition that takes its first letter.
        name = name[2:] if prefix.endswith(("ال", "لل")) else name[1:]
    return None if suffix else prefix + name


def _particle_after(name: str, particle: str) -> str:
    final = unicodedata.normalize("NFD", name[-1])[2:]
    for after_consonant, after_vowel in _PARTICLES:
        for start in filter(particle.startswith, (after_consonant, after_vowel)):
            is_open = not final or (final == "ᆯ" and after_vowel == "로")
            return (after_vowel if is_open else after_consonant) + particle.removeprefix(start)
    return particle


def without_sure_particle(word: str) -> str:
    for particle in filter(word.endswith, _SURE_PARTICLES):
        name = word.removesuffix(particle)
        if name and is_hangul(name[-1]) and _particle_after(name, particle) == particle:
            return name
    return word


def without_clitics(word: str) -> Iterator[str]:
    """Without each of the small words that Hebrew or Arabic may have joined to its front: "and", "to"."""
    for clitic in _CLITICS:
        if match := clitic.match(word):
            yield (word := word[match.end() :])


def obliqueness(word: str) -> int:
    """How unlike a dictionary form a folded word is, by its ending. It is 0 where that cannot be told."""
    script = _SCRIPT.match(word)
    plain = _BY_SCRIPT.get((script and script.lastgroup) or "", Affixes()).replaced[1:]
    return next((rank for rank, ending in enumerate(plain) if word.endswith(ending)), len(plain))


def _singulars(word: str) -> Iterator[str]:
    if word.endswith("s") and len(word) > 2 and not word.endswith("ss"):
        yield word[:-1]
    if word.endswith("ies"):
        yield word[:-3] + "y"
    # "boxes" and "servidores", but "plan" is not in "planes".
    if word.endswith(("ses", "xes", "zes", "hes", "oes")) or (word.endswith("es") and len(word) > 7):
        yield word[:-2]


def _indic_bases(word: str) -> Iterator[str]:
    # A shorter stem begins too many other words, so it takes only a known postposition.
    yield from (word.removesuffix(ending) for ending in _POSTPOSITIONS if word.endswith(ending))
    for end in range(max(4, len(word) - _LONGEST_INDIC_ENDING), len(word)):
        yield word[:end]
        yield from (word[:end] + virama for virama in VIRAMAS)
    for oblique, plain in _DRAVIDIAN_STEMS:
        if oblique in word:
            yield word.rpartition(oblique)[0] + plain
