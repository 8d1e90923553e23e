"""Every format that Onoma reads. docs/architecture.md says how to add one."""

from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from onoma.core.segments import Document, Segment

if TYPE_CHECKING:
    from onoma.formats.writing import Writer


class Pairing(Enum):
    """How a segment finds its source."""

    VERSE = auto()
    # The file holds it.
    INLINE = auto()
    LINE = auto()


class File(NamedTuple):
    name: str
    text: str
    # The text of the file that numbers its verses, if one lies beside it.
    companion: str | None = None


class Code(Protocol):
    """What the module of a format has."""

    WRITER: "type[Writer]"
    # Where a file declares its language. Only for formats that pair inline.
    LANGUAGE: str

    def read(self, file: File) -> Document: ...

    def parts(self, file: File) -> list[Segment]:
        """What it holds besides verses, as `Parts` collects it. Only for formats that pair by verse."""


class Format(NamedTuple):
    title: str
    module: str
    pairing: Pairing
    suffixes: str
    # How its text begins, by which it is known under any name.
    beginning: str = "(?!)"

    @property
    def name(self) -> str:
        """As in `Segment.format`."""
        return self.module.rpartition(".")[2]

    @property
    def code(self) -> Code:
        """Loaded when it is needed, because compiling a reader's patterns delays the start."""
        return cast(Code, import_module(f"onoma.formats.{self.module}"))


VERSE, INLINE, LINE = Pairing
_XML = r"(?:<[?!][^<>]*+>\s*+)*+<"
_PO = r'(?:#[^\r\n]*+\s*+)*+msg(?:id|ctxt)\s*+"'

FORMATS = (
    Format("USFM", "scripture.usfm", VERSE, ".usfm .sfm .ptx", r"\\(?:id|usfm|c|v)\s"),
    Format("USX", "scripture.usx", VERSE, ".usx", rf"{_XML}usx\b"),
    Format("USJ", "scripture.usj", VERSE, ".usj", r'\{[^\[]*?"type"\s*:\s*"USJ"'),
    Format("Codex", "scripture.codex", VERSE, ".codex"),
    Format("PO", "bilingual.po", INLINE, ".po", _PO),
    Format("XLIFF", "bilingual.xliff", INLINE, ".xlf .xliff .sdlxliff .mqxliff .mxliff", rf"{_XML}xliff\b"),
    # It takes whatever the others leave.
    Format("plain text", "plain.lines", LINE, "", ""),
)
