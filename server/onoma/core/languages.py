"""Language codes, and the published lists of function words that they lead to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from onoma.core.text import fold

# Each language's two-letter code, then its other codes and names. Only these count in a file's name, since
# src, app and bak are language codes too.
_NAMES = """
    af afr Afrikaans, am amh Amharic አማርኛ, ar ara arb Arabic العربية, bg bul Bulgarian български,
    bn ben Bengali বাংলা, ca cat Catalan català, cs ces cze Czech čeština, cy cym Welsh Cymraeg,
    da dan Danish dansk, de deu ger German Deutsch allemand alemán немецкий,
    el ell gre Greek ελληνικά, es spa Spanish español castellano Spanisch espagnol espanhol испанский,
    en eng English Englisch anglais inglés inglês inglese Engels английский англійська Inggris 英语 英語 영어,
    et est ekk Estonian eesti, eu eus Basque euskara, fa fas pes Persian Farsi فارسی, fi fin Finnish suomi,
    fr fra fre French français Französisch francés francês французский, ga gle Irish Gaeilge,
    gl glg Galician galego, gu guj Gujarati ગુજરાતી, ha hau Hausa, he heb iw Hebrew עברית,
    hi hin Hindi हिन्दी हिंदी, hr hrv Croatian hrvatski, hu hun Hungarian magyar, hy hye Armenian հայերեն,
    id ind Indonesian Indonesia, ig ibo Igbo, is isl Icelandic íslenska, it ita Italian italiano,
    ja jpn Japanese 日本語, ka kat Georgian ქართული, kk kaz Kazakh қазақша, km khm Khmer ខ្មែរ,
    kn kan Kannada ಕನ್ನಡ, ko kor Korean 한국어, la lat Latin, lt lit Lithuanian lietuvių,
    lv lav lvs Latvian latviešu, mk mkd Macedonian македонски, ml mal Malayalam മലയാളം,
    mr mar Marathi मराठी, ms msa zsm Malay Melayu, my mya Burmese မြန်မာ, ne nep npi Nepali नेपाली,
    nl nld dut Dutch Nederlands, no nor nb nob Norwegian norsk, pa pan Punjabi ਪੰਜਾਬੀ, pl pol Polish polski,
    pt por Portuguese português portugués, ro ron Romanian română, ru rus Russian русский,
    si sin Sinhala සිංහල, sk slk Slovak slovenčina, sl slv Slovenian slovenščina, so som Somali,
    sq sqi Albanian shqip, sr srp Serbian српски srpski, sv swe Swedish svenska, sw swa swh Swahili Kiswahili,
    ta tam Tamil தமிழ், te tel Telugu తెలుగు, th tha Thai ไทย, tl tgl fil Tagalog Filipino,
    tr tur Turkish Türkçe, uk ukr Ukrainian українська, ur urd Urdu اردو, uz uzb Uzbek,
    vi vie Vietnamese Việt, xh xho Xhosa isiXhosa, yo yor Yoruba Yorùbá,
    zh zho chi cmn Chinese 中文 简体中文 繁體中文, zu zul Zulu isiZulu, br bre Breton, eo epo Esperanto,
    ku kur kmr Kurdish, mn mon Mongolian монгол, st sot Sesotho
"""
TWO_LETTER_CODES = {fold(name): names[0] for names in map(str.split, _NAMES.split(",")) for name in names}
# The rest of ISO 639-1.
_OTHER_CODES = """
    aa ab ae ak an as av ay az ba be bh bi bm bo bs ce ch co cr cu cv dv dz ee ff fj fo fy gd gn gv ho ht
    hz ia ie ii ik io iu jv kg ki kj kl kr ks kv kw ky lb lg li ln lo lu mg mh mi mt na nd ng nn nr nv ny
    oc oj om or os pi ps qu rm rn rw sa sc sd se sg sm sn ss su tg ti tk tn to ts tt tw ty ug ve vo wa wo
    yi za
"""


def primary_language(code: str) -> str:
    """The language of a code such as `pt_BR` or `por`, in two letters where those are known."""
    language = re.split("[-_@:.]", fold(code.strip()))[0]
    if language not in TWO_LETTER_CODES and re.fullmatch("[a-z]{3}", language):
        language = _shortest_code(language)
    return TWO_LETTER_CODES.get(language, language)


@cache
def _shortest_code(code: str) -> str:
    """The library takes a fifth as long to load as a cached check takes, so the table above comes first."""
    from langcodes import standardize_tag

    return standardize_tag(code, macro=True).partition("-")[0]


def is_language(code: str) -> bool:
    """Whether this is a code such as `de`, `pt_BR` or `zh-Hans`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_@](?:[A-Za-z]{2}|[A-Z][a-z]{3}|latin|\d{3}))*", code)
    return bool(match and (match[1] in TWO_LETTER_CODES or match[1] in _OTHER_CODES.split()))


@cache
def published_function_words(language: str) -> frozenset[str]:
    """Folded. Empty for a language that has no list."""
    import stopwordsiso

    return frozenset(fold(word) for word in stopwordsiso.stopwords(language))


def likeliest_languages(words: Iterable[str], among: tuple[str, ...]) -> frozenset[str]:
    """The languages whose lists hold the most of these folded words. Empty if no list holds any.

    A mapping gives each word's uses.
    """
    languages_of = _languages_by_word(among)
    hits = Counter[str]()
    for word, uses in Counter(words).items():
        for language in languages_of.get(word, ()):
            hits[language] += uses
    most = max(hits.values(), default=0)
    return frozenset(language for language, count in hits.items() if count == most)


@cache
def _languages_by_word(languages: tuple[str, ...]) -> dict[str, list[str]]:
    languages_of = defaultdict(list)
    for language in languages:
        for word in published_function_words(language):
            languages_of[word].append(language)
    return languages_of
