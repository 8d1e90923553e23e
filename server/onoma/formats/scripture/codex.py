"""Codex Editor's notebooks: JSON, with a cell of HTML for each verse."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from onoma.core.limits import MAX_BRIDGE_VERSES, MAX_SEGMENT_LENGTH
from onoma.core.problems import Problem
from onoma.core.segments import Document, Part, Segment, Span, Verses
from onoma.formats import json_nodes
from onoma.formats.builder import TOO_LONG, Remark, with_lines
from onoma.formats.file import File
from onoma.formats.nodes import Node
from onoma.formats.rewriting import rewritten, substituted
from onoma.formats.scripture.chapter import joined
from onoma.scripture.references import format_reference, parse_reference

_TAG = r"""(?:[^<>"]++|"[^"]*+")*+>"""
_MARKUP = re.compile(
    rf"""<sup\b(?=[^<>]*?footnote){_TAG}[^<]*+</sup>|(?P<block></?(?:p|br|div|li|h\d|td)\b{_TAG})|</?[A-Za-z]{_TAG}"""
)
_ENTITY = re.compile(r"&(?:\w{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_BLANKS = re.compile(r"\A\s+|(?<!\s)\s++\Z|(?P<inner>[ \t\r\n]{2,}|[\t\r\n])")
_NOTE = re.compile(r'data-footnote="([^"]*+)"')
# What stands for a verse whose words are in the cell before.
_RANGE = "<range>"


class _Cell(NamedTuple):
    id: str
    type: str
    verses: Verses | None
    parent: str
    html: Segment


def read(file: File) -> Document:
    text = file.text
    root = json_nodes.parse(text)
    mistakes = json_nodes.mistakes(text)
    segments: list[Segment] = []
    problems: list[Remark] = []
    unnumbered = []
    owner = ""
    for cell in _cells(text, root):
        if cell.type != "text":
            continue
        segment = _plain(cell.html)
        before = segments[-1].verses if segments else None
        verses = cell.verses or (before if owner and cell.parent == owner else None)
        if len(segment.text) > MAX_SEGMENT_LENGTH:
            problems.append((segment.start, TOO_LONG))
        elif verses is None:
            unnumbered += [segment.start] * bool(segment.text)
        elif before and before[:2] == verses[:2] and _RANGE in (segment.text, cell.html.text):
            segments[-1] = _numbered(segments[-1], before._replace(last=max(before.last, verses.last)))
        elif verses == before:
            segments[-1] = joined([segments[-1], _numbered(segment, verses)])
        else:
            segments.append(_numbered(segment, verses))
            owner = cell.id
    notices: list[Remark] = []
    if unnumbered:
        remark = (
            unnumbered[0],
            f"Not checked, for lack of a reference like GEN 1:1: {len(unnumbered)} of the cells.",
        )
        (notices if segments else problems).append(remark)
    if not mistakes and root.end and root.get("cells").children is None:
        mistakes = (Problem('This is JSON, but no notebook: it has no "cells".', line=1),)
    book = segments[0].verses.book if segments and segments[0].verses else None
    return Document(
        "codex", tuple(segments), mistakes + with_lines(text, problems), with_lines(text, notices), book
    )


def parts(file: File) -> list[Segment]:
    found = []
    for cell in _cells(file.text, json_nodes.parse(file.text)):
        if cell.type == "paratext":
            found.append(_plain(cell.html)._replace(part=Part.HEADING))
        for note in _NOTE.finditer(cell.html.text):
            start, end = cell.html.locate(Span(*note.span(1)))
            inner = rewritten(cell.html, [(0, note.start(1), ""), (note.end(1), len(cell.html.text), "")])
            plain = _plain(substituted(inner, _ENTITY, _letter))
            offsets = [n if at % 3 == 0 else n + plain.start - start for at, n in enumerate(plain.offsets)]
            found.append(plain._replace(start=start, end=end, offsets=tuple(offsets), part=Part.NOTE))
    return [part for part in found if 0 < len(part.text) <= MAX_SEGMENT_LENGTH]


def _cells(text: str, root: Node) -> Iterator[_Cell]:
    for cell in root.get("cells").items():
        metadata, content = cell.get("metadata"), cell.get("value")
        id, type, parent = (json_nodes.value(text, metadata.get(key)) for key in ("id", "type", "parentId"))
        gone = (json_nodes.value(text, metadata.get("data", key)) for key in ("deleted", "merged"))
        if json_nodes.is_string(text, content) and "true" not in gone:
            listed = [
                json_nodes.value(text, each) for each in metadata.get("data", "globalReferences").items()
            ]
            yield _Cell(
                id, type or "text", _verses(listed or [id]), parent, json_nodes.string(text, content, "codex")
            )


def _verses(references: list[str]) -> Verses | None:
    # A cell that was split off another has more after the reference: "GEN 1:1:x7".
    parsed = filter(None, (parse_reference(":".join(each[:80].split(":")[:2])) for each in references))
    if not (every := sorted(parsed)):
        return None
    last = max(verses.last for verses in every if verses[:2] == every[0][:2])
    return every[0]._replace(last=last) if last - every[0].first < MAX_BRIDGE_VERSES else None


def _numbered(segment: Segment, verses: Verses) -> Segment:
    return segment._replace(ref=format_reference(verses), verses=verses)


def _plain(segment: Segment) -> Segment:
    segment = substituted(segment, _MARKUP, lambda tag: " " if tag["block"] else "")
    segment = substituted(segment, _BLANKS, lambda blanks: " " if blanks["inner"] else "")
    return substituted(segment, _ENTITY, _letter)


def _letter(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])[0]


class CodexWriter(json_nodes.JsonWriter):
    note = r"<(?P<name>sup)\b.*?</sup>"

    def spelt(self, words: str, offset: int) -> str:
        as_html = html.escape(words, quote=False)
        # A note is HTML inside an attribute.
        if self.segment.part == Part.NOTE:
            as_html = html.escape(as_html)
        return super().spelt(as_html, offset)

    def is_structure(self, start: int, end: int) -> bool:
        return "<" in self.text[start:end]


WRITER = CodexWriter
