"""Every format that Onoma reads. docs/architecture.md says how to add one."""

from collections.abc import Iterator
from enum import Enum, auto
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from onoma.core.segments import Document, Segment
from onoma.formats.file import File, Match, Side
from onoma.formats.writing import Writer


class Pairing(Enum):
    """How a segment finds its source."""

    VERSE = auto()
    # The file holds it.
    INLINE = auto()
    LINE = auto()
    # With the file's twin in the source language, by key, cue or paragraph.
    TWIN = auto()


class Companion(NamedTuple):
    """Another file that a format needs, and is known by."""

    # A pattern for the end of the translation's path.
    of: str
    # From the translation's folder.
    path: str
    # A pattern for the companion's own text.
    mark: str


class Code(Protocol):
    """What the module of a format has."""

    WRITER: type[Writer]
    # Where a file declares its language. Only for formats that pair inline.
    LANGUAGE: str

    def read(self, file: File) -> Document: ...

    def parts(self, file: File) -> list[Segment]:
        """What it holds besides verses, as `Parts` collects it. Only for formats that pair by verse."""

    def pair(self, ours: Side, theirs: Side) -> Iterator[Match]:
        """Each segment that has a source, in order. For formats that pair with a twin."""


class Format(NamedTuple):
    title: str
    module: str
    pairing: Pairing
    # Those that only this format has.
    suffixes: str
    # How its text begins, by which it is known under any name.
    beginning: str = ""
    # Suffixes that files which are no translation have too. Without a `beginning`, they decide.
    shared: str = ""
    # The mark before the language in a name, if the source may have neither: README.de.md, README.md.
    unlabelled_source: str = ""
    companion: Companion | None = None
    # The encoding that its specification gives to a file that is not UTF-8.
    code_page: str | None = None
    # Markup that may change how a distant segment reads. A file with it is read whole after each edit.
    far: str | None = None

    @property
    def name(self) -> str:
        """As in `Segment.format`."""
        return self.module.rpartition(".")[2]

    @property
    def code(self) -> Code:
        """Loaded when it is needed, because compiling a reader's patterns delays the start."""
        return cast(Code, import_module(f"onoma.formats.{self.module}"))


VERSE, INLINE, LINE, TWIN = Pairing
_XML = r"(?:(?:<!--[\s\S]*?-->|<[?!][^<>]*+>)\s*+)*+<"
_PO = r'(?:#[^\r\n]*+\s*+)*+msg(?:id|ctxt)\s*+"'
_MANIFEST = Companion(
    r"(?<![^/])(?:\d{2,3}|front)/(?:\d{2,3}|title|reference)\.txt",
    "../manifest.json",
    r'\A\W*\{[\s\S]*"(?:package_version|target_language|finished_chunks)"',
)

FORMATS = (
    Format("USFM", "scripture.usfm", VERSE, ".usfm .sfm .ptx", r"\\(?:id|usfm|c|v)\s", far="\\esb"),
    Format("USX", "scripture.usx", VERSE, ".usx", rf"{_XML}usx\b"),
    Format("USJ", "scripture.usj", VERSE, ".usj", r'\{[^\[]*?"type"\s*:\s*"USJ"', shared=".json"),
    Format("Codex", "scripture.codex", VERSE, ".codex"),
    Format("BTT Writer", "scripture.btt", VERSE, "", companion=_MANIFEST),
    Format("PO", "bilingual.po", INLINE, ".po", _PO),
    Format("XLIFF", "bilingual.xliff", INLINE, ".xlf .xliff .sdlxliff .mqxliff .mxliff", rf"{_XML}xliff\b"),
    Format("Qt", "bilingual.qt", INLINE, "", rf"{_XML}TS\b", shared=".ts"),
    Format("TMX", "bilingual.tmx", INLINE, ".tmx", rf"{_XML}tmx\b"),
    Format("JSON", "keyed.json", TWIN, "", shared=".json .arb"),
    Format("YAML", "keyed.yaml", TWIN, "", shared=".yaml .yml"),
    Format("Android", "keyed.android", TWIN, "", rf"{_XML}resources\b", shared=".xml"),
    Format(
        "properties",
        "keyed.properties",
        TWIN,
        "",
        shared=".properties",
        unlabelled_source="_",
        code_page="iso8859-1",
    ),
    Format("SRT, WebVTT", "plain.subtitles", TWIN, "", shared=".srt .vtt", unlabelled_source="."),
    Format("Markdown", "plain.markdown", TWIN, "", shared=".md .markdown", unlabelled_source=".", far="]:"),
    # The last takes whatever the others leave.
    Format("plain text", "plain.lines", LINE, "", "(?:)"),
)
