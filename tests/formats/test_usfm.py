import pytest

from onoma.core.limits import MAX_FILE_PROBLEMS, MAX_SEGMENT_LENGTH
from onoma.core.segments import Span, Verses
from onoma.formats import read


def verses(body, book="RUT"):
    document = read("book.usfm", f"\\id {book}\n\\c 1\n\\p\n{body}")
    assert not document.problems
    return {segment.ref.partition(":")[2]: segment.text for segment in document.segments}


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Ana\r\n  came\t home ", "Ana came home"),
        ("Ana\n\\q1 came\\q2 home", "Ana came home"),
        ("Ana\\f + \\fr 1:1 \\ft Or \\+nd Eva\\+nd*\\f* came", "Ana came"),
        ("Ana \\x - \\xo 1:1 \\xt John 3:4\\x* came", "Ana came"),
        ("A\\f + \\ft note\\f*na came", "Ana came"),
        ("Ana\n\\s1 Eva \\it leaves\\it*\n\\r (John 3)\n\\p came", "Ana came"),
        ("Ana\n\\s5\ncame", "Ana came"),
        ("Ana\n\\esb\n\\p Eva\n\\esbe\n\\p came", "Ana came"),
        ('Ana \\fig Eva|src="a.png"\\fig*came \\rq John 3\\rq*', "Ana came"),
        ("\\va 2\\va*\\vp 1b\\vp* Ana", "Ana"),
        ("\\wj \\+nd Ana\\+nd*’s\\wj* home", "Ana’s home"),
        ('\\w Ana|lemma="Eva"\\w* \\w came|come\\w*', "Ana came"),
        ('\\zaln-s |x-content="Eva"\\*\\w Ana|x-n="1"\\w*\\zaln-e\\*,\n\\w go\\w*', "Ana, go"),
        ('\\k-s | x-tw="rc://a/eva"\n\\w Ana\\w*\n\\k-e\\*', "Ana"),
        ("\\qt-s |Eva\\*Ana\\qt-e\\* \\ts\\*came", "Ana came"),
        ('\\nd Ana|x-note="Eva"\\nd*', "Ana"),
        ("\\wj आना आई| घर गई|\\wj* अंत|", "आना आई| घर गई| अंत|"),
        ("Ana~Eva // came", "Ana\xa0Eva came"),
        ("A//na came", "Ana came"),
        ('\\w Ana|x-a="or \\"Eva\\" \\| Bo" x-b="\\"Bo"\\w* came', "Ana came"),
        ('\\w |lemma="\\"Eva"|Ana\\w* \\nd|x-a="Bo"|came\\nd*', "Ana came"),
        ('Ana\n\\q1|cat="Eva"| came', "Ana came"),
        ("Ana\n\\esb\n\\p\n\\v 7 Eva\n\\esbe\n\\p came", "Ana came"),
        ("Ana\n\\rem was: \\v 1 Eva", "Ana"),
        ("Ana\n\\vid|RUT 1:1\\*\n\\p came", "Ana came"),
        ("Ana\n\\esb\n\\p Eva", "Ana"),
        ("Ana \\\\ \\~ \\|", "Ana \\ ~ |"),
        ("\n\\tr \\tc1 Ana\\tcr2-3 came", "Ana came"),
        ("Ana \\zmine came\\zmine*", "Ana came"),
        ("Ana\u2028came", "Ana\u2028came"),
        ("\xa0", ""),
        # Half typed.
        ("Ana \\nd came", "Ana came"),
        ("Ana came\\", "Ana came"),
        ('\\w Ana|lemma="Ev\ncame', "Ana came"),
        ("Ana\\f + \\ft Eva\n\\q1 came", "Ana came"),
    ],
)
def test_verse_text(markup, text):
    assert verses(f"\\v 1 {markup}\n\\v 2 End") == {"1": text, "2": "End"}


@pytest.mark.parametrize(
    ("marker", "number"),
    [
        ("\\v 3-5 ", "3-5"),
        ("\\v 3\u200f-5 ", "3-5"),
        ("\\v 3–5 ", "3-5"),
        ("\\v 3,4 ", "3-4"),
        ("\\v ٣ ", "3"),
        ("\\v 3(4) ", "3"),
        ("\\v3 ", "3"),
        ("\\v  03\n", "3"),
        ("\\v 3", "3"),
        ("\\v 3a ", "3"),
    ],
)
def test_verse_numbers(marker, number):
    assert verses(f"{marker}ana came") == {number: "ana came"}


def test_parts_of_a_verse_are_one_segment():
    assert verses("\\v 1a Ana\n\\s1 Eva\n\\p \\v 1b came\n\\v 2 End") == {"1": "Ana came", "2": "End"}
    assert verses("\\v 1-2a A \\v 2b-3 B \\v 4 C") == {"1-3": "A B", "4": "C"}
    assert verses("\\v 1a A \\v 2 B \\v 1b C \\v 3 D") == {"1-2": "A B C", "3": "D"}
    assert verses("\\v 1 A \\v 1b B \\v 2 C") == {"1": "A B", "2": "C"}


def test_a_psalms_title_is_verse_zero_and_later_titles_are_headings():
    body = "\\d Of Ana,\n\\d at home\n\\q1\n\\v 1 Sing\n\\d Beth\n\\q1\n\\v 2 Dance"
    assert verses(body, "PSA") == {"0": "Of Ana, at home", "1": "Sing", "2": "Dance"}


def test_a_title_with_a_verse_number_is_that_verse():
    assert verses("\\d\n\\v 1 Of Ana\n\\q1 \\v 2 Sing", "PSA") == {"1": "Of Ana", "2": "Sing"}
    assert verses("\\v 1\n\\d Of Ana\n\\q1 \\v 2 Sing", "PSA") == {"1": "Of Ana", "2": "Sing"}


def test_outside_the_psalms_only_a_closing_title_is_verse_text():
    body = "\\d Aleph\n\\v 1 Sing\n\\d Beth\n\\v 2 Dance\n\\d For Ana"
    assert verses(body, "HAB") == {"1": "Sing", "2": "Dance For Ana"}
    assert verses("\\v 1 Sing\n\\d For Ana\n\\b", "HAB") == {"1": "Sing For Ana"}
    assert verses("\\v 1 Sing\n\\d Beth\n\\q1 on", "HAB") == {"1": "Sing on"}


def test_offsets_lead_to_the_word_and_the_marker():
    text = "\ufeff\\id RUT\r\n\\c 2\r\n\\p\r\n\\v 3-4 😀 \\nd Ana\\nd*\r\n\\q1 came\r\n\\v 5\r\n"
    document = read("a.usfm", text)
    first, second = document.segments
    assert (first.ref, first.verses, second.text) == ("RUT 2:3-4", Verses("RUT", 2, 3, 4), "")
    assert text[slice(*first.anchor)] == "\\v 3-4"
    assert text[slice(*first.locate(Span(2, 5)))] == "Ana"
    assert first.text_offset(text.index("came")) == first.text.index("came")
    assert first.text_offset(text.index("nd*")) == 5
    assert document.segment_at(text.index("came")) == first
    assert document.segment_at(3) is None


@pytest.mark.parametrize(
    ("name", "book"),
    [
        ("08-RUT.usfm", "RUT"),
        ("091SAabc.SFM", "1SA"),
        ("41MATGEN.SFM", "MAT"),
        ("67REVJUD.SFM", "REV"),
        ("51COLRV.SFM", "COL"),
        ("11COLabc.SFM", "COL"),
        ("45-ROM.usfm", "ROM"),
        ("64-1JNabc.usfm", "1JN"),
        ("abc_rut.usfm", "RUT"),
        ("RUTabc.SFM", "RUT"),
        ("1 Samuel.usfm", "1SA"),
        ("1 John.usfm", "1JN"),
        ("Judges.usfm", "JDG"),
        ("41abc.SFM", "MAT"),
        ("draft.usfm", None),
        ("test.usfm", None),
        ("manuscript.usfm", None),
    ],
)
def test_without_an_id_the_book_comes_from_the_name(name, book):
    document = read(name, "\\c 1\n\\v 1 Ana")
    assert document.book == book
    assert [problem.line for problem in document.problems] == ([] if book else [1])


def test_the_id_outranks_the_name_and_a_file_may_hold_several_books():
    document = read("GEN.usfm", "\\id rut\n\\c 1 \\v 1 A\\id JUD\n\\v 2 B")
    assert [(s.ref, s.text) for s in document.segments] == [("RUT 1:1", "A"), ("JUD 1:2", "B")]


def test_verses_before_chapter_two_are_chapter_one():
    segments = read("a.usfm", "\\id RUT\n\\v 1 A\n\\c 2\n\\v 1 B").segments
    assert [segment.ref for segment in segments] == ["RUT 1:1", "RUT 2:1"]


def test_a_book_without_verses_is_still_known():
    assert read("a.usfm", "\\id RUT\n\\h Ruth\n")[1:5] == ((), (), (), "RUT")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_oddities_are_noticed_by_line(line_end):
    text = "\\id RUT\n\\c 1\n\\v 1 A\\f + \\ft note\n\\v B\n\\v 1 C".replace("\n", line_end)
    document = read("a.usfm", text)
    assert [segment.text for segment in document.segments] == ["A", "C"]
    assert [notice.line for notice in document.notices] == [3, 4, 5]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("\\c 1 \\v 1-1000000000 A", "bridge"),
        ("\\c 1 \\v 1-900 A", "bridge"),
        ("\\c 1 \\v " + "9" * 5000 + " A", "999"),
        ("\\c 1 \\v 1 " + "a" * (MAX_SEGMENT_LENGTH + 1), "100,000"),
        ("\\c 1 \\v 1 " + "\\nd a" * 1_000_000, "chapter is longer"),
        ("\\c 5000 \\v 1 A", "chapter number"),
        ("\\v 1 A \\v 2 B", "chapter number"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_a_problem_and_the_rest_is_read(body, cause):
    document = read("a.usfm", f"\\id RUT\n{body}\n\\c 3\n\\v 1 End")
    [problem] = document.problems
    assert problem.line == 2
    assert cause in problem.message
    assert [segment.text for segment in document.segments] == ["End"]


def test_a_flood_of_notices_is_counted():
    notices = read("a.usfm", "\\id RUT\n\\c 1\n" + "\\v \n" * 500).notices
    assert len(notices) == MAX_FILE_PROBLEMS + 1
    assert "480 more" in notices[-1].message


def test_a_fragment_takes_its_chapter_from_vid():
    text = '\\id RUT\n\\vid|ref="RUT 2:3"\\*\n\\p\n\\v|x-a="b"| 3 Ana\n\\c|x-a="7"| 3\n\\v 1 Eva'
    assert [(s.ref, s.text) for s in read("a.usfm", text).segments] == [
        ("RUT 2:3", "Ana"),
        ("RUT 3:1", "Eva"),
    ]
