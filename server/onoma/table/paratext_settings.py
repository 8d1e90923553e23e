"""Paratext's Settings.xml."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from onoma.core.encoding import codec
from onoma.core.problems import InputError
from onoma.table.file import File
from onoma.table.xml_nodes import line_of, read_xml

_ENGLISH = 4
_CODECS = {"1200": None, "1201": None, "20127": None, "10000": "mac-roman", "54936": "gb18030"}


class ParatextSettings(NamedTuple):
    # From 1 to 6, as Paratext numbers the schemes.
    versification: int = _ENGLISH
    language: str | None = None
    # The codec of the project's books.
    encoding: str | None = None
    # The name of the file that has the project's terms.
    terms: str = "ProjectBiblicalTerms.xml"


def read_settings(file: File) -> ParatextSettings:
    root = read_xml(file)
    terms = _text(root, "BiblicalTermsListSetting").split(":")
    return ParatextSettings(
        versification=_versification(root.find("Versification"), file.path),
        language=_text(root, "LanguageIsoCode").split(":")[0] or None,
        encoding=_encoding(root.find("Encoding"), file.path),
        terms=terms[-1] or ParatextSettings().terms,
    )


def _text(root: Element, tag: str) -> str:
    return root.findtext(tag, "").strip()


def _versification(element: Element | None, path: Path) -> int:
    if element is None or not (number := (element.text or "").strip()):
        return _ENGLISH
    if number not in tuple("123456"):
        raise InputError(f'"{number}" is no versification: Paratext has 1 to 6', path, line_of(element))
    return int(number)


def _encoding(element: Element | None, path: Path) -> str | None:
    if element is None or not (number := (element.text or "").strip()):
        return None
    if number in _CODECS:
        return _CODECS[number]
    name = f"iso8859-{int(number[2:]) - 590}" if number.isdecimal() and number[:3] in ("285", "286") else None
    if found := codec(name or f"cp{number}"):
        return found
    message = f'the encoding "{number}" is not a code page. Convert the project to Unicode in Paratext.'
    raise InputError(message, path, line_of(element))
