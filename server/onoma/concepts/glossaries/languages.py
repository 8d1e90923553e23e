"""Telling which of a glossary's languages is the source, and which the translation."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.problems import InputError, Problem
from onoma.text import fold

# What a column may be headed instead of a two-letter code. Any other language goes by its code.
_NAMES = """
    af afr Afrikaans, am amh Amharic አማርኛ, ar ara arb Arabic العربية, bg bul Bulgarian български,
    bn ben Bengali বাংলা, ca cat Catalan català, cs ces cze Czech čeština, cy cym Welsh Cymraeg,
    da dan Danish dansk, de deu ger German Deutsch allemand alemán немецкий,
    el ell gre Greek ελληνικά, es spa Spanish español castellano Spanisch espagnol espanhol испанский,
    en eng English Englisch anglais inglés inglês inglese Engels английский англійська Inggris 英语 英語 영어,
    et est Estonian eesti, eu eus Basque euskara, fa fas pes Persian Farsi فارسی, fi fin Finnish suomi,
    fr fra fre French français Französisch francés francês французский, ga gle Irish Gaeilge,
    gl glg Galician galego, gu guj Gujarati ગુજરાતી, ha hau Hausa, he heb iw Hebrew עברית,
    hi hin Hindi हिन्दी हिंदी, hr hrv Croatian hrvatski, hu hun Hungarian magyar, hy hye Armenian հայերեն,
    id ind Indonesian Indonesia, ig ibo Igbo, is isl Icelandic íslenska, it ita Italian italiano,
    ja jpn Japanese 日本語, ka kat Georgian ქართული, kk kaz Kazakh қазақша, km khm Khmer ខ្មែរ,
    kn kan Kannada ಕನ್ನಡ, ko kor Korean 한국어, la lat Latin, lt lit Lithuanian lietuvių,
    lv lav Latvian latviešu, mk mkd Macedonian македонски, ml mal Malayalam മലയാളം, mn mon Mongolian монгол,
    mr mar Marathi मराठी, ms msa zsm Malay Melayu, my mya Burmese မြန်မာ, ne nep npi Nepali नेपाली,
    nl nld dut Dutch Nederlands, no nor nb nob Norwegian norsk, pa pan Punjabi ਪੰਜਾਬੀ, pl pol Polish polski,
    pt por Portuguese português portugués, ro ron Romanian română, ru rus Russian русский,
    si sin Sinhala සිංහල, sk slk Slovak slovenčina, sl slv Slovenian slovenščina, so som Somali,
    sq sqi Albanian shqip, sr srp Serbian српски srpski, sv swe Swedish svenska, sw swa swh Swahili Kiswahili,
    ta tam Tamil தமிழ், te tel Telugu తెలుగు, th tha Thai ไทย, tl tgl fil Tagalog Filipino,
    tr tur Turkish Türkçe, uk ukr Ukrainian українська, ur urd Urdu اردو, uz uzb Uzbek,
    vi vie Vietnamese Việt, xh xho Xhosa isiXhosa, yo yor Yoruba Yorùbá,
    zh zho chi cmn Chinese 中文 简体中文 繁體中文, zu zul Zulu isiZulu
"""
_CODES = {fold(name): names[0] for names in map(str.split, _NAMES.split(",")) for name in names}
# `Term [en]`, `Bahasa Indonesia` and `Simplified Chinese` name a language as well as `en-US` does.
_FILLER = frozenset(
    ("term", "terms", "name", "names", "text", "bahasa", "tiếng", "simplified", "traditional")
)
_NOT_THE_TERM = re.compile(r"\b(?:note|comment|descr|defin|context|status|example|usage|part|gender|pos\b)")


class Languages(NamedTuple):
    """What the project knows of its languages."""

    target: str | None = None
    source: str | None = None


def is_known(label: str) -> bool:
    """Whether a heading names a language that needs no explaining."""
    parts = _parts(label)
    return bool(parts) and parts[0] in _CODES and len(parts) <= 3 and not _NOT_THE_TERM.search(fold(label))


def choose(
    labels: Sequence[str], wanted: Languages, path: Path, line: int | None
) -> tuple[str, str, list[Problem]]:
    """The source's label and the translation's, with a notice if only their order told."""
    listed = ", ".join(labels)
    target = matching(labels, wanted.target)
    source = matching([label for label in labels if label != target], wanted.source)
    rest = [label for label in labels if label not in (source, target)]
    if target is None and wanted.target:
        # A language that has no well-known name can only be under the heading that is no known one.
        rest = [label for label in rest if not is_known(label)]
        if len(rest) != 1:
            raise InputError(f'has no terms in the language "{wanted.target}", only in {listed}', path, line)
        target = rest[0]
    if len(labels) < 2:
        raise InputError(f"has terms in one language only: {listed}", path, line)
    assumed = source is None and (target is None or len(labels) > 2)
    source = source or next(label for label in labels if label != target)
    if target is None:
        if len(labels) > 2:
            raise InputError(f"has terms in {listed}. Choose the translation's with --language.", path, line)
        target = next(label for label in labels if label != source)
    notice = Problem(f'"{source}" is read as the source and "{target}" as the translation', path)
    return source, target, [notice] if assumed else []


def matching(labels: Sequence[str], language: str | None) -> str | None:
    """The label for a language: with its region if there is one, else without any, else with another."""
    if not (wanted := _tag(language or "")):
        return None
    tags = {label: tag for label in labels if (tag := _tag(label))[:1] == wanted[:1]}
    return min(tags, key=lambda label: (tags[label] != wanted, len(tags[label])), default=None)


def _parts(label: str) -> list[str]:
    return [part for part in re.split(r"[-_\s()\[\]:]+", fold(label)) if part and part not in _FILLER]


def _tag(label: str) -> list[str]:
    parts = _parts(label)
    return [_CODES.get(parts[0], parts[0]), *parts[1:]] if parts else []
