"""References, versification and the bundled index of the Hebrew and Greek."""

from onoma.scripture.index import SourceVerse, catalogue, source_verse
from onoma.scripture.numbering import Numbering, fit, reworded
from onoma.scripture.pairing import Aligned, Counterpart, Paired, align, pair
from onoma.scripture.versification import Versification, load_versification

__all__ = [
    "Aligned",
    "Counterpart",
    "Numbering",
    "Paired",
    "SourceVerse",
    "Versification",
    "align",
    "catalogue",
    "fit",
    "load_versification",
    "pair",
    "reworded",
    "source_verse",
]
