"""Finding the source of a file of messages, subtitles or prose by the language in its path."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.core.languages import is_language
from onoma.workspace.store import Store

# The spellings of the language that sources are looked for in, the likeliest first.
ENGLISH = ("en", "en-US", "en_US", "en-us", "en_us", "en-GB", "en_GB", "en-gb", "eng")

_TAG = r"[a-z]{2,3}(?:[-_@](?:[A-Za-z]{2}|[A-Za-z]{4}|latin|\d{3})){0,2}"
_ANDROID = re.compile(r"values-(?:([a-z]{2,3})(?:-r([A-Z]{2}))?|b\+([a-z]{2,3})\+?([\w+]*))((?:-\w+)*)")
# In these, any code of three letters is a language. Elsewhere it is more likely a word, such as `app`.
_HOMES = re.compile(r"_?(?:locales?|i18n|l10n|langs?|languages|translations)", re.IGNORECASE)
# A name with one of these before its language is of messages in any format: package.nls.de.json.
_BUNDLES = (".nls.", ".l10n.", ".i18n.")
# How many folders above a file may name its language.
_REACH = 8


class Twin(NamedTuple):
    path: Path
    # As the two paths name them.
    language: str | None = None
    source_language: str | None = None


class _Label(NamedTuple):
    """A language in one part of a path, with what stands around it there."""

    part: int
    before: str
    language: str
    after: str


def languages_in(path: Path) -> list[str]:
    return [label.language for label in _labels(path)]


def twins(path: Path, store: Store, languages: Sequence[str], mark: str) -> Iterator[Twin]:
    """The files whose path is this one's with one of these languages, or with none, the likeliest first.

    One with none counts only if there is a `mark`, which goes with the language in a file's name.
    """
    for index, before, own, after in _labels(path):
        above, below = Path(*path.parts[:index]), path.parts[index + 1 :]
        # en-GB may translate en, but not the other way round.
        for language in languages[: languages.index(own)] if own in languages else languages:
            swapped = [re.sub(rf"(?<![^._-]){own}(?=[._-])", language, part) for part in below]
            for rest in dict.fromkeys((below, tuple(swapped))):
                if found := _existing(above, (before + language + after, *rest), store):
                    yield Twin(found, own, language)
        if is_language(own) and own != "en":
            is_marked = (mark and before[-1:] == mark) or before.endswith(_BUNDLES)
            if is_marked and (found := _existing(above, (before[:-1] + after,), store)):
                yield Twin(found, own)
            if mark and below and (found := _existing(above, below, store)) and _mirrors(path, found, store):
                yield Twin(found, own)
    if android := _ANDROID.fullmatch(path.parent.name):
        own = "-".join(filter(None, android.groups()[:4])).replace("+", "-")
        found = _existing(path.parent.parent, (f"values{android[5]}", path.name), store)
        if found and (len(android[1] or "") != 3 or is_language(own)):
            yield Twin(found, own)


def _labels(path: Path) -> Iterator[_Label]:
    """The innermost first. A folder's whole name is one, and in a file's it stands between marks."""
    last = len(path.parts) - 1
    is_at_home = any(map(_HOMES.fullmatch, path.parts[-_REACH:-1]))
    for index in range(last, max(last - _REACH, 0), -1):
        part = path.parts[index]
        place = rf"(?<![^._-])(?=({_TAG})(?:\.|(?=[-_])))" if index == last else rf"\A(?=({_TAG})\Z)"
        for match in re.finditer(place, part):
            for tag in dict.fromkeys((match[1], re.split("[-_@]", match[1])[0])):
                is_code = len(re.split("[-_@]", tag)[0]) == 2 or is_at_home or is_language(tag)
                after = part[match.start() + len(tag) :]
                if is_code and (index == last or not after):
                    yield _Label(index, part[: match.start()], tag, after)


def _mirrors(path: Path, other: Path, store: Store) -> bool:
    """Any two folders may share an index, as docs/ml and docs do."""
    shared = set(store.listing(path.parent).files).intersection(store.listing(other.parent).files)
    return any(not re.match(r"_?index|readme|\.", name, re.IGNORECASE) for name in shared)


def _existing(top: Path, parts: Sequence[str], store: Store) -> Path | None:
    """By listings, so that the store need not watch every path that was tried."""
    for folder in parts[:-1]:
        if folder not in store.listing(top).folders:
            return None
        top /= folder
    return top / parts[-1] if parts[-1] in store.listing(top).files else None
