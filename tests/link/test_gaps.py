import pytest

from onoma.core.model import Passage, SourceName
from onoma.core.segments import Segment, Span
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.link.gaps import Gaps

ANA = SourceName("ana", 0.5)


def is_placed(marked, others=()):
    """Whether the place offered is at ‸, or there is none if the text has no ‸."""
    text, passages, links = marked.replace("‸", ""), [], []
    for each in (text, *others):
        at = each.find("Ana")
        mentions = (Mention("ana", Span(at, at + 3), "Ana", Verdict.RIGHT, ANA),) if at >= 0 else ()
        passages.append(Passage(Segment("", each, 0, len(each)), (ANA,)))
        links.append(Links(mentions, ()))
    return Gaps(passages, links).place(text, (), ANA) == (marked.index("‸") if "‸" in marked else None)


@pytest.mark.parametrize(
    "text", ["hijo de ‸, rey", "Eva,‸, and Ida", "at ‸’s house", "他說：「‸，來」", "‸, come"]
)
def test_a_visible_hole_is_the_place(text):
    assert is_placed(text)


@pytest.mark.parametrize("text", ["they went to the town", "of , and of , too", "wait . . . now then"])
def test_no_hole_or_several_give_no_place(text):
    assert is_placed(text)


def test_a_space_that_the_file_always_types_is_no_hole():
    assert is_placed("où vont les gens ?", [f"et {number} ici ?" for number in range(9)])


def test_words_that_meet_only_around_a_name_show_its_place():
    others = [f"so{n} then said Ana unto them{n}" for n in range(40)] + ["a b c d e f g h i j k l"] * 90
    assert is_placed("and then said ‸unto the men", others)
