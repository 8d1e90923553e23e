"""gettext PO: a segment for each msgstr, with its msgid as the source."""

import codecs
import gettext
import re
from collections.abc import Iterator
from functools import lru_cache

from onoma.core.encoding import declared_encoding
from onoma.core.limits import MAX_SEGMENT_LENGTH
from onoma.core.segments import PLACEHOLDER, Document, Segment
from onoma.formats import templates
from onoma.formats.builder import TOO_LONG, Remark, TextBuilder, with_lines
from onoma.formats.file import File
from onoma.formats.keyed import keys
from onoma.formats.placeholders import masked
from onoma.formats.rewriting import rewritten
from onoma.formats.writing import Writer

# For a file whose sources are keys.
pair = keys.pair
LANGUAGE = r'Language: *+(?![\\"])'
# As in C, a backslash at the end of a line continues it.
_CONTENT = r'(?:[^"\\\r\n]++|\\(?:\r\n|[\s\S])?)*+'
# Most fields are one such string, which is its own text.
_PLAIN = rf'[^"\\\s][^"\\\r\n]{{0,{MAX_SEGMENT_LENGTH - 1}}}+'
_STRING = re.compile(rf'"({_CONTENT})("?)')
# Obsolete entries (#~) and previous msgids (#|) are comments too.
_TOKEN = re.compile(
    r"(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*+\[\s*+(?P<form>[0-9]{1,3})\s*+\])?)"
    rf'(?![\w\[])(?: "(?P<plain>{_PLAIN})"(?!\s*+")|(?:\s*+"{_CONTENT}"?)*+)'
    r'|#[^\r\n]*+|domain\s*+"[^\r\n]*+|(?P<stray>[^\s\ufeff][^\r\n]*+)'
)
_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]{1,2})|([0-7]{1,3})|(\r\n?|\n)|(.?))")
# Where the translators of GNOME and KDE put their own names.
_CREDITS = ("translator-credits", "translator_credits", "Your names")
# Before msgctxt, GLib wrote "context|text", Wesnoth "context^text" and KDE "_: context\ntext".
_CONTEXT_PREFIX = re.compile(r"[^|^\n]{1,80}(?<!\s)[|^](?=[^\s|^][^|^]*+\Z)|_: .*+\n")
_ESCAPED = dict(zip("abfnrtv\\\"'?", "\a\b\f\n\r\t\v\\\"'?", strict=True))


def read(file: File) -> Document:
    text = file.text
    segments: list[Segment] = []
    problems: list[Remark] = []
    header: dict[str, str] = {}
    singular: int | None = 0
    entry: dict[str, Segment] = {}
    flags = syntax = ""
    for keyword, form, field in _fields(text, problems):
        if keyword == "#,":
            # Those of an obsolete entry end with it.
            flags = field.text and flags + field.text
            continue
        if keyword == "msgid":
            syntax, flags = flags and templates.flagged(flags), ""
        if keyword in ("msgctxt", "msgid") and ("msgid" in entry or "msgstr" in entry):
            _require_msgstr(entry, problems)
            entry = {}
        if keyword == "msgstr" and form is None and keyword in entry:
            entry = {}
        entry[keyword] = field
        if keyword != "msgstr":
            continue
        if "msgid" not in entry:
            problems.append((field.start, "This msgstr has no msgid before it."))
        elif entry["msgid"].text in _CREDITS:
            continue
        elif entry["msgid"].text or "msgctxt" in entry:
            source = entry["msgid"] if form == singular else entry.get("msgid_plural", entry["msgid"])
            context = entry["msgctxt"].text if "msgctxt" in entry else ""
            ref = entry["msgid"].text
            if (prefix := _CONTEXT_PREFIX.match(source.text)) and prefix[0][-1] not in field.text:
                source = rewritten(source, [(0, prefix.end(), PLACEHOLDER)])
            source = masked(source._replace(ref=ref, syntax=syntax))
            segments.append(masked(field._replace(ref=ref, source=source, context=context, syntax=syntax)))
        elif not header:
            pairs = (line.partition(":") for line in field.text.split("\n"))
            header = {name.strip().lower(): value.strip() for name, _, value in pairs}
            singular = _singular_form(header.get("plural-forms", ""))
    _require_msgstr(entry, problems)
    return Document(
        "po",
        tuple(segments),
        with_lines(text, problems),
        language=header.get("language") or None,
        source_language=header.get("x-source-language") or None,
    )


def _require_msgstr(entry: dict[str, Segment], problems: list[Remark]) -> None:
    if "msgid" in entry and "msgstr" not in entry:
        problems.append((entry["msgid"].start, "This msgid has no msgstr after it."))


def _singular_form(plural_forms: str) -> int | None:
    """The form that translates the msgid. One that also serves 21, as in Russian, translates the plural."""
    try:
        # c2py admits only bounded arithmetic on n.
        form_for = gettext.c2py(plural_forms.partition("plural=")[2].strip("; "))
        return None if any(form_for(n) == form_for(1) for n in range(2, 202)) else form_for(1)
    except (ValueError, ArithmeticError, SyntaxError):
        return 0


def _fields(text: str, problems: list[Remark]) -> Iterator[tuple[str, int | None, Segment]]:
    """Each keyword, with the number of its plural form and its strings joined."""
    for token in _TOKEN.finditer(text):
        (start, end), (keyword, form, plain, stray) = token.span(), token.groups()
        if stray:
            problems.append(
                (start, 'This is not PO. Text goes between quotes, and a quote in it is written \\".')
            )
        if not keyword:
            if token[0].startswith(("#,", "#=", "#~")):
                yield "#,", None, Segment("", "" if token[0][1] == "~" else f" {token[0][2:]}", start, end)
            continue
        keyword = "msgstr" if form else keyword
        if plain:
            words, offsets = plain, [0, end - start - len(plain) - 1, end - start - 1]
        else:
            built = _joined(token, problems)
            words, offsets = built.text if keyword != "msgstr" or built.text.strip() else "", built.offsets
        field = Segment("", words, start, end, None, None, tuple(offsets) if words else (), 0, "po")
        yield keyword, int(form) if form else None, field


def _joined(token: re.Match[str], problems: list[Remark]) -> TextBuilder:
    text, (start, end) = token.string, token.span()
    built = TextBuilder(start)
    if end == token.end("keyword"):
        problems.append((start, f"{token['keyword']} needs a string in quotes."))
    elif end - start > 4 * MAX_SEGMENT_LENGTH:
        built.length = end - start
    else:
        for string in _STRING.finditer(text, start, end):
            _add_string(built, text, *string.span(1))
            if not string[2]:
                problems.append((string.start(), "This string has no closing quote."))
    if built.length > MAX_SEGMENT_LENGTH:
        problems.append((start, TOO_LONG))
        return TextBuilder(start)
    return built


def _add_string(built: TextBuilder, text: str, start: int, end: int) -> None:
    done = start
    while escape := _ESCAPE.search(text, done, end):
        if done < escape.start():
            built.add(text[done : escape.start()], done, escape.start())
        done = escape.end()
        if escape[1] or escape[2]:
            letter, done = _from_bytes(escape, _charset_of(text))
            built.add(letter, escape.start(), done)
        elif not escape[3]:
            built.add(_ESCAPED.get(escape[4], escape[0][-1]), escape.start(), done)
    if done < end:
        built.add(text[done:end], done, end)


def _from_bytes(first: re.Match[str], charset: str) -> tuple[str, int]:
    """The letter that escaped bytes spell, and where they end."""
    decoder = codecs.getincrementaldecoder(charset)("replace")
    escape: re.Match[str] | None = first
    letters, end = "", first.end()
    while not letters and escape and (escape[1] or escape[2]):
        letters = decoder.decode(bytes([int(escape[1], 16) if escape[1] else int(escape[2], 8) % 256]))
        end = escape.end()
        escape = _ESCAPE.match(first.string, end, first.endpos)
    return letters[:1] or "\ufffd", end


# Each fix asks, and a file that declares none is searched to its end.
@lru_cache(maxsize=1)
def _charset_of(text: str) -> str:
    return declared_encoding(text) or "utf-8"


class PoWriter(Writer):
    def spelt(self, words: str, offset: int) -> str:
        return re.sub(r'["\\]', r"\\\g<0>", words)

    def admits(self, words: str) -> bool:
        charset = _charset_of(self.text)
        return words.encode(charset, "replace").decode(charset) == words

    @staticmethod
    def for_editor(text: str, spelt: str) -> str:
        """A file of ASCII is saved as UTF-8 whatever it declares, so it must stay ASCII."""
        if not text.isascii() or (charset := _charset_of(text)) == "utf-8":
            return spelt
        return re.sub(
            r"[^\0-\x7f]+", lambda run: "".join(map("\\{:03o}".format, run[0].encode(charset))), spelt
        )


WRITER = PoWriter
