"""What is shown beside the text: the outline of chapters, and each verse's source names."""

import re
from collections import Counter
from itertools import groupby

from lsprotocol import types

from onoma.core.model import SEGMENT_START
from onoma.core.segments import Segment, Span
from onoma.lexicon.links import Verdict
from onoma.lsp.state.session import Session
from onoma.lsp.state.view import Verse, View
from onoma.messages.language import tr

_CHAPTER_MARKER = re.compile(r"\\c\s+\d+|<chapter\s[^>]*\bnumber=[^>]*>")


def symbols(
    session: Session, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    view = session.workspace.view(params.text_document.uri)
    if view is None:
        return None
    findings = view.findings if session.workspace.is_ready(view) else ()
    warnings = Counter(_chapter(finding.segment) for finding in findings if finding.severity.fails)
    chapters = []
    done = 0
    for title, group in groupby(view.result.draft.document.segments, _chapter):
        if title:
            verses = list(group)
            marker = _CHAPTER_MARKER.search(view.text, done, verses[0].start)
            head = Span(*marker.span()) if marker else verses[0].anchor
            done = verses[-1].end
            extent, start = view.lines.range(Span(head.start, done)), view.lines.range(head)
            detail = tr("{count} to look at", count=warnings[title]) if warnings[title] else None
            chapters.append(types.DocumentSymbol(title, types.SymbolKind.Namespace, extent, start, detail))
    if session.client.capability("text_document.document_symbol.hierarchical_document_symbol_support"):
        return chapters
    return [types.SymbolInformation(types.Location(view.uri, c.range), c.name, c.kind) for c in chapters]


def inlay_hints(session: Session, params: types.InlayHintParams) -> list[types.InlayHint] | None:
    view = session.workspace.view(params.text_document.uri) if session.options.inlay_hints else None
    if view is None or not session.workspace.is_ready(view):
        return None
    start, end = view.lines.span(params.range)
    hints = []
    for verse in sorted((*view.verses(), *view.undrafted()), key=SEGMENT_START):
        segment = verse.segment
        if segment.start <= end and start <= segment.end and (label := _label(view, verse)):
            last = segment.locate(Span(len(segment.text), len(segment.text))).end
            position = view.lines.position(last if segment.text else segment.anchor.end)
            hints.append(types.InlayHint(position, label, padding_left=True))
    return hints


def _chapter(segment: Segment) -> str | None:
    verses = segment.parent[0] if segment.parent else segment.verses
    return f"{verses.book} {verses.chapter}" if verses else None


def _label(view: View, verse: Verse) -> str:
    marks = []
    for name, mention in verse.source_names():
        tick = (
            "" if not verse.segment.text else "✓ " if mention and mention.verdict is Verdict.RIGHT else "✗ "
        )
        marks.append(tick + view.name_of(name.concept))
    return " · ".join(marks)
