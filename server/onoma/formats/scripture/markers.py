"""What the markers of USFM, which are also the styles of USX, mean for the text of a verse."""

from enum import Enum, auto


class Kind(Enum):
    VERSE = auto()
    # A paragraph of verse text, and one of anything else: a heading, a remark, an introduction.
    PARAGRAPH = auto()
    HEADING = auto()
    # \d: a Psalm's title, or something else that is set like one.
    TITLE = auto()
    CELL = auto()
    # Up to its end marker, no verse text: a note with markers of its own, and a short label.
    NOTE = auto()
    LABEL = auto()
    SIDEBAR = auto()
    # Formatting around words of the verse, milestones, and any marker that is not listed here.
    CHARACTER = auto()


_NAMES = {
    Kind.VERSE: "v",
    Kind.PARAGRAPH: "p m po pr cls pmo pm pmc pmr pi mi nb pc ph pb b q qr qc qm qd lh li lf lim tr",
    Kind.HEADING: (
        "id usfm ide sts rem restore h toc toca periph c cl cp cd mt mte ms mr s sr r sp sd qa lit "
        "imt imte is ip ipi ipc im imi ipq imq ipr iq ib ili iot io iex ie"
    ),
    Kind.TITLE: "d",
    Kind.CELL: "th thr thc tc tcr tcc",
    Kind.NOTE: "f fe ef efe x ex",
    Kind.LABEL: "fig va vp ca rq fm pro cat xt",
    Kind.SIDEBAR: "esb esbe",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}

# Those whose first attribute needs no name, as in \w word|lemma\w*.
DEFAULT_ATTRIBUTE = frozenset(("w", "wg", "wh", "wa", "rb", "jmp", "ref", "k", "tl", "wl", "fig"))


def kind_of(marker: str) -> Kind:
    """Levels and columns (q2, tc1-2) make no difference."""
    return _KINDS.get(marker) or _KINDS.get(marker.rstrip("0123456789-"), Kind.CHARACTER)
