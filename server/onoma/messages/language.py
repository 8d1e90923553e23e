"""The reader's language, and texts in it. English is the source, and needs no catalogue."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")

ENGLISH = "en"
LANGUAGES = ("es", "fr", "id", "ru")
LOCALES = Path(__file__).with_name("locales")
_CHOSEN = "ONOMA_LANGUAGE"
# In gettext's order.
_OF_THE_SYSTEM = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@cache
def language() -> str:
    """The first of the wanted languages that Onoma speaks."""
    wanted = next(filter(None, map(os.environ.get, (_CHOSEN, *_OF_THE_SYSTEM))), None) or _of_windows()
    codes = (re.split("[-_.@]", tag)[0].lower() for tag in wanted.split(":"))
    return next((code for code in codes if code in (ENGLISH, *LANGUAGES)), ENGLISH)


def follow_editor(locale: str | None) -> None:
    """The editor's language goes before the system's. Worker processes inherit it."""
    if locale and not os.environ.get(_CHOSEN):
        os.environ[_CHOSEN] = locale.replace("\0", "")
        language.cache_clear()


def _of_windows() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


@cache
def catalogue(code: str, domain: str) -> Mapping[str, str]:
    """The PO file itself is read, so that nothing needs compiling and no copy can go stale."""
    if code == ENGLISH:
        return {}
    import polib

    entries = polib.pofile(str(LOCALES / code / f"{domain}.po"), encoding="utf-8")
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}


def translated(text: str, domain: str = "messages") -> str:
    return catalogue(language(), domain).get(text, text)


def tr(text: str, /, **values: object) -> str:
    """A literal text in the reader's language, filled in. `tools/catalogues.py` collects these calls."""
    return translated(text).format(**values)


def numeral(count: int) -> str:
    """The other languages read a comma as a decimal sign."""
    return f"{count:,}" if language() == ENGLISH else str(count)


class Texts(Mapping[Key, str]):
    """English texts that are translated as they are looked up. `tools/catalogues.py` collects these too."""

    def __init__(self, english: Mapping[Key, str]) -> None:
        self.english = english

    def __getitem__(self, key: Key) -> str:
        return translated(self.english[key])

    def __iter__(self) -> Iterator[Key]:
        return iter(self.english)

    def __len__(self) -> int:
        return len(self.english)
