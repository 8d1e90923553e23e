"""Markdown: a segment for each paragraph, heading and table cell, however its lines are wrapped."""

import re
from functools import partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference

from onoma.core.segments import PLACEHOLDER, Document, Segment
from onoma.formats.builder import TextBuilder
from onoma.formats.file import File
from onoma.formats.messages import catalogue
from onoma.formats.plain.paragraphs import aligned
from onoma.formats.rewriting import substituted
from onoma.formats.writing import Markup, Writer

# The parser knows the lines of blocks but no place inside one, so inline markup is found by pattern.
_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_FRONT_MATTER = re.compile(r"\A\ufeff?(---|\+\+\+)[ \t]*+[\r\n][\s\S]*?[\r\n]\1[ \t]*+(?![^\r\n])|\A\ufeff")
_TARGET = r"\((?:[^()]++|\([^()]*+\))*+\)|\[[^\[\]]*+\]"
_INLINE = re.compile(
    # The first line spares most letters a try of every choice.
    r"(?=[\\`<\[\]{!*_~]|http|www)(?:"
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<code>(?<!`)(?P<ticks>`++).{1,2000}?(?<!`)(?P=ticks)(?!`)|<[a-z][\w+.-]++:[^\s<>]*+>|<!--(?:(?!<!--|-->).)*+-->"
    r"|\[[\^!][^\[\]]++\]:?|\{\ ?\#[^{}]++\})"
    rf"|!?\[(?=(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\])*+\](?:{_TARGET}))"
    rf"|\](?:{_TARGET})|\[(?P<label>[^\[\]\\*]++)\]"
    r"|(?P<address>(?:https?://|www\.)[^\s<>*\[\]()]++|</?[A-Za-z][^<>]*+>)"
    r"|(?<!\S)(?P<alone>[*_]++)(?!\S)|\*++|~~|(?<!\w)_++|(?<!_)_++(?!\w))"
)
_NOT_TEXT = re.compile(r"\s*<(?:!--|script|style|pre|svg)", re.IGNORECASE)

pair = aligned


def read(file: File) -> Document:
    return catalogue("markdown", file.text, _blocks(file.text), [])


def _blocks(text: str) -> list[Segment]:
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text)), len(text)]
    definitions: dict[str, Any] = {}
    tokens = _PARSER.parse(_FRONT_MATTER.sub(lambda m: re.sub(r"[^\r\n]", " ", m[0]), text), definitions)
    blocks: list[Segment] = []
    done = 0
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        is_html = token.type == "html_block" and not _NOT_TEXT.match(token.content)
        if not (token.map and (token.type == "inline" or is_html)):
            continue
        built = None
        for number, line in enumerate(token.content.split("\n"), token.map[0]):
            # In a table's cell, the parser has taken the backslash off each bar.
            words = line.strip().replace("|", "\\|") if before.tag in ("td", "th") else line.strip()
            if words and (start := _find(text, words, max(done, starts[number]), starts[number + 1])) >= 0:
                built = built or TextBuilder(start)
                built.add_space(done, start)
                built.add_words(words, start)
                done = start + len(words)
        if built:
            block = f"{'html' if is_html else before.tag}{token.level}"
            raw = Segment(
                str(len(blocks) + 1), built.text, built.origin, done, format="markdown", block=block
            )
            stand_in = partial(_stand_in, definitions.get("references", {}))
            blocks.append(substituted(raw._replace(offsets=tuple(built.offsets)), _INLINE, stand_in))
    return blocks


def _find(text: str, words: str, start: int, end: int) -> int:
    """The words end their line, unless it is a table's row or a heading with marks after it."""
    line = text[start:end].rstrip()
    return (
        start + len(line) - len(words)
        if line.endswith(words) and "|" not in line
        else text.find(words, start, end)
    )


def _stand_in(labels: dict[str, object], markup: re.Match[str]) -> str | None:
    if markup["label"]:
        # The text of such a link is also its key.
        return PLACEHOLDER if normalizeReference(markup["label"]) in labels else None
    if markup["address"] or markup["alone"]:
        return None
    return markup["escaped"] or (PLACEHOLDER if markup["code"] else "")


class MarkdownWriter(Writer):
    opener = r"(?P<name>\*++|_++|~~|!?\[)"
    closer = rf"(?P<name>\*++|_++|~~|\](?:{_TARGET}))"
    sheds_markup = True

    def spelt(self, words: str, offset: int) -> str:
        return re.sub(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)", r"\\\g<0>", words)

    def opener_before(self, offset: int) -> Markup | None:
        reach = max(self.segment.start, offset - 3)
        return self._markup(re.compile(rf"{self.opener}\Z").search(self.text, reach, offset))

    def mended(self, raw: str) -> str:
        """An empty line would end the paragraph."""
        return re.sub(r"(?>\r\n?|\n)[ \t>]*+(?=[\r\n])|\A\s++", "", raw)


WRITER = MarkdownWriter
