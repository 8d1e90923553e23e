"""What a draft does again and again is told from what it does by accident."""

from itertools import pairwise

import pytest

from made_up import change, findings, passages_of, usfm, verses, warnings, with_cases
from onoma import scripture
from onoma.core.model import Code
from onoma.learn import learn
from onoma.lexicon.forms.apostrophes import SetOffEndings
from onoma.table.table import Decision


def refs_with(draft, name):
    return [ref for ref, words in draft.items() if words.count(name) == 1]


def probabilities(draft, code, write=" ".join):
    return {each.segment.ref: each.probability for each in findings(draft, write) if each.code is code}


def test_a_name_is_less_surely_lost_where_the_word_is_that_often_stands_for_it():
    draft = verses("ACT")
    *paraphrased, lost = refs_with(draft, "Jerusalem")[2::6]
    for ref in paraphrased:
        change(draft, ref, "Jerusalem", "holytown")
    change(draft, lost, "Jerusalem", "")
    missing = probabilities(draft, Code.MISSING)
    assert missing[lost] > max(0.5, *(missing[ref] for ref in paraphrased))
    assert sorted(missing[ref] for ref in paraphrased)[len(paraphrased) // 2] < 0.5


def test_a_name_that_a_word_always_brings_with_it_is_no_accident():
    draft = verses("ACT")
    *habitual, slipped = (f"ACT {chapter}:2" for chapter in (2, 4, 6, 7, 12, 27))
    for ref in habitual:
        draft[ref] += ["lake", "Galilee"]
    draft[slipped].insert(3, "Galilee")
    assert [ref for ref, code, *_ in warnings(draft) if code is Code.INSERTED] == [slipped]


@pytest.mark.parametrize(
    ("book", "name", "concept"), [("RUT", "Nehemiah", "H5166"), ("MRK", "Barnabas", "G921")]
)
def test_a_name_that_the_draft_has_nowhere_else_is_noticed(book, name, concept):
    draft = verses(book)
    draft[f"{book} 3:5"].insert(4, name)
    found = [(each.segment.ref, each.code, each.concept) for each in findings(draft)]
    assert found == [(f"{book} 3:5", Code.INSERTED, concept)]


@pytest.mark.parametrize("word", ["Rabbi", "Sabbath", "Hosanna"])
def test_a_borrowed_word_is_not_taken_for_a_name_that_the_draft_lacks(word):
    draft = verses("MRK")
    draft["MRK 3:5"].insert(4, word)
    assert not findings(draft)


def test_a_name_that_was_just_given_is_missed_more_in_a_literal_draft():
    literal, free = verses("ACT"), verses("ACT")
    # A free translation names again one of those whom the verse before names.
    for (_, before), (ref, words) in pairwise(literal.items()):
        if not ref.startswith("ACT 8:"):
            free[ref] += [word for word in before if word.istitle() and word not in words][:1]
    for draft in (literal, free):
        change(draft, "ACT 8:31", "Philip", "")
    missed, excused = (probabilities(draft, Code.MISSING)["ACT 8:31"] for draft in (literal, free))
    assert missed > 2 * excused > 0


def test_a_name_that_occurs_once_is_followed_into_the_next_verse():
    draft = verses("ACT")
    change(draft, "ACT 12:20", "Blastus", "")
    draft["ACT 12:21"].insert(0, "Blastus")
    assert [(each.code, each.reason) for each in findings(draft)] == [
        (Code.MISSING, "moved"),
        (Code.INSERTED, "moved"),
    ]
    assert not warnings(draft)


def test_a_script_that_writes_no_vowels_still_spells_its_rare_names():
    hebrew = str.maketrans("bcdfghjklmnpqrstvwxyz", "בכדפגהיכלמנפקרסתווקיז", "aeiou-")
    text = usfm(verses("LUK"), lambda words: " ".join(words).lower().translate(hebrew))
    coverage = learn(passages_of(text), scripture.catalogue()).coverage
    once = [rendered for rendered, expected in coverage.values() if expected == 1]
    assert sum(once) > 0.7 * len(once)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Paul'a", "Peter'e"),
        ("Paul'nun", "Peter'in"),
        ("Judea'ya", "Peter'e"),
        ("Paul'un", "Peter'in"),
        ("Petre'den", "Peter'den"),
    ],
)
def test_a_fix_gives_an_ending_after_an_apostrophe_the_sounds_of_its_name(written, expected):
    draft = verses("ACT", with_cases)
    words = draft["ACT 3:6"]
    words[next(at for at, word in enumerate(words) if word.startswith("Peter"))] = written
    found = [(each.found, each.expected) for each in findings(draft) if each.segment.ref == "ACT 3:6"]
    assert found == [(written, expected)]


def test_a_rejected_name_is_replaced_unseen_only_where_its_ending_can_stay():
    draft = verses("ACT", with_cases)
    for ref, word in (("ACT 13:13", "Paul"), ("ACT 13:16", "Paul'a"), ("ACT 13:43", "Paul'dan")):
        draft[ref] = [word if each.startswith("Paul") else each for each in draft[ref]]
    found = findings(draft, " ".join, Decision("G3972", "Pavel", reject=("Paul",)))
    fixes = {(each.found, each.expected, each.safe) for each in found if each.code is Code.REJECTED}
    assert {("Paul'a", "Pavel'e", False), ("Paul'dan", "Pavel'den", False)} < fixes
    assert {each[:2] for each in fixes if each[2]} == {("Paul", "Pavel")}


def with_classes(name, turn):
    return ("u", "u", "ka", "lo")[turn % 4] + "-" * (name[0] in "AEIOU") + name


@pytest.mark.parametrize(
    ("ref", "name", "written", "expected"),
    [
        ("ACT 3:6", "Peter", "ka-Abraham", "kaPeter"),
        ("ACT 7:2", "Abraham", "loPaul", "lo-Abraham"),
        ("ACT 7:2", "Abraham", "u-Agrippa", "u-Abraham"),
    ],
)
def test_a_fix_joins_a_prefix_as_the_draft_does_to_such_a_name(ref, name, written, expected):
    draft = verses("ACT", with_classes)
    draft[ref] = [written if name in word else word for word in draft[ref]]
    found = [(each.found, each.expected) for each in findings(draft) if each.segment.ref == ref]
    assert found == [(written, expected)]


def test_one_mistyped_name_does_not_show_how_an_ending_is_joined():
    names = {name: ["e", "in", "den", "de", "i", "le"] for name in ("Efes", "Hirodes", "Beytlehem")}
    assert SetOffEndings({**names, "Celiel": ["ye"]}).moved("'a", "Natanel") == "'e"
