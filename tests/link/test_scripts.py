"""Each name is linked to its whole word, whatever the script and however it joins its affixes."""

import pytest

from made_up import LANGUAGES, change, findings, linker_for, passages_of, usfm, verses
from onoma.core.runs import runs_of
from onoma.core.tokens import is_small, key_of
from onoma.lexicon.links import Verdict
from onoma.table.table import Decision
from scripts import hangul, khmer, lao, thai, tibetan

PETER, BARNABAS = "G4074", "G921"


def linked(draft, write=" ".join):
    """The linker, and the mentions of each verse."""
    passages = passages_of(usfm(draft, write))
    linker = linker_for(passages)
    return linker, {passage.segment.ref: linker.link(passage).mentions for passage in passages}


def surplus(mentions):
    return [(mention.concept, mention.text) for mention in mentions if not mention.name]


def with_particles(name, turn):
    return hangul(name) + ("", "에게", "의", "께서", "도")[turn % 5]


def in_hangul(words):
    return " ".join(hangul(word) if word.isascii() else word for word in words)


def test_a_slip_in_the_first_syllable_of_hangul_is_no_prefix():
    draft = verses("ACT", with_particles)
    change(draft, "ACT 9:27", hangul("Barnabas"), hangul("Bornabas"))
    (mention,) = (each for each in linked(draft, in_hangul)[1]["ACT 9:27"] if each.concept == BARNABAS)
    assert mention.verdict is Verdict.MISSPELLED


@pytest.mark.parametrize("particles", [("의",), ("에게", "께서", "도", "도", "도")])
def test_a_hangul_rendering_has_no_particle_though_every_use_has_one(particles):
    draft = verses("ACT", lambda name, turn: hangul(name) + particles[turn % len(particles)])
    assert linked(draft, in_hangul)[0].profile(BARNABAS).rendering == hangul("Barnabas")


def test_a_decided_name_is_not_the_common_word_that_its_bare_letters_spell():
    draft, name = verses("ACT", with_particles), hangul("Eutychus")
    draft["ACT 20:9"] = [name + "의" if name in word else word for word in draft["ACT 20:9"]]
    for ref in list(draft)[::50]:
        draft[ref].append(name)
    found = findings(draft, in_hangul, Decision("G2161", name))
    assert [each for each in found if each.concept == "G2161"] == []


def test_a_name_seen_once_is_known_with_another_particle():
    draft = verses("ACT", with_particles)
    (seen,) = (word for word in draft["ACT 20:9"] if not word.isascii() and hangul("Eutychus") in word)
    other = hangul("Eutychus") + ("의" if seen.endswith("에게") else "에게")
    draft["ACT 27:30"].insert(3, other)
    assert surplus(linked(draft, in_hangul)[1]["ACT 27:30"]) == [("G2161", other)]


@pytest.mark.parametrize("word", ["u-Barnabas", "Barnabas-mik", "e-Barnabas-mik"])
def test_a_hyphenated_affix_does_not_hide_a_name(word):
    draft = verses("ACT")
    draft["ACT 27:30"].insert(3, word)
    assert surplus(linked(draft)[1]["ACT 27:30"]) == [(BARNABAS, "Barnabas")]


def test_a_name_with_a_hyphenated_affix_gets_a_warning_and_a_fix_that_leaves_the_affix():
    draft = verses("ACT")
    draft["ACT 27:30"].insert(3, "Barnabas-mik")
    change(draft, "ACT 3:6", "Peter", "Silas-mik")
    assert [(each.found, each.expected) for each in findings(draft) if each.severity.fails] == [
        ("Silas", "Peter"),
        ("Barnabas", None),
    ]


def test_half_of_another_name_is_not_that_name():
    draft = verses("ACT")
    draft["ACT 27:30"].insert(3, "Zerubbabel-Peter")
    assert surplus(linked(draft)[1]["ACT 27:30"]) == []


@pytest.mark.parametrize(("place", "found"), [(3, [("G2216", "Zerubbabel")]), (0, [])])
def test_a_name_that_the_draft_lacks_is_known_by_a_capital_of_its_own(place, found):
    draft = verses("ACT")
    draft["ACT 27:30"].insert(place, "Zerubbabel" if place else "Gad")
    assert surplus(linked(draft)[1]["ACT 27:30"]) == found


def test_a_name_in_a_compound_is_there():
    draft = verses("ACT")
    change(draft, "ACT 9:27", "Barnabas", "Barnabasgemeinde")
    change(draft, "ACT 3:1", "Peter", "Sankt-Peter-Dom")
    _, mentions = linked(draft)
    assert BARNABAS in [mention.concept for mention in mentions["ACT 9:27"] if mention.name]
    assert PETER in [mention.concept for mention in mentions["ACT 3:1"] if mention.name]


def test_a_possessive_is_no_part_of_a_rendering():
    draft = verses("ACT", lambda name, turn: name + "’s" * (name == "Rhoda" or turn % 4 == 0))
    assert linked(draft)[0].profile("G4498").rendering == "Rhoda"


def test_a_slip_in_a_short_name_is_linked_however_often_it_is_made():
    draft = verses("ACT", names={"Paul": "Polu"})
    refs = [ref for ref, words in draft.items() if words.count("Polu") == 1][:3]
    for ref in refs:
        change(draft, ref, "Polu", "Plou")
    _, mentions = linked(draft, lambda words: " ".join(words).lower())
    assert all("plou" in [mention.text for mention in mentions[ref] if mention.name] for ref in refs)


WITHOUT_SPACES = {
    "Thai": (thai, ""),
    "Lao with zero-width spaces": (lao, "\u200b"),
    "Khmer": (khmer, ""),
    "Tibetan": (tibetan, "་"),
}


@pytest.mark.parametrize(("write", "joint"), WITHOUT_SPACES.values(), ids=WITHOUT_SPACES)
def test_whole_names_are_learned_without_spaces(write, joint):
    draft = verses("ACT")
    draft["ACT 27:30"].insert(3, "Barnabas")
    linker, mentions = linked(draft, lambda words: joint.join(map(write, words)))
    names = {PETER: "Peter", "G2181": "Ephesus", "G4498": "Rhoda", "G2161": "Eutychus"}
    assert [linker.profile(id_).rendering for id_ in names] == list(map(write, names.values()))
    assert surplus(mentions["ACT 27:30"]) == [(BARNABAS, write("Barnabas"))]


@pytest.mark.parametrize(
    "syllables",
    ["เป|โต|ร", "อับ|รา|ฮัม", "เปา|โล", "ຢາ|ໂຄ|ບ", "ពេ|ត្រុ|ស", "အန္ဒြေ|သည်|ကို", "ジョ|ナー|は", "ཡེ་|ཤུ་|དང"],
)
def test_no_name_starts_inside_a_syllable(syllables):
    (run,) = runs_of(text := syllables.replace("|", ""))
    tokens = filter(None, (run.token(at, len(run.letters)) for at in range(len(run.letters))))
    starts = [token.start for token in tokens]
    assert [text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)] == syllables.split("|")


def test_a_tibetan_name_may_end_before_a_case_ending_in_its_last_syllable():
    (run,) = runs_of("ཡེ་ཤུའི་མིང")
    assert run.token(0, 4).key == key_of("ཡེ་ཤུ")
    assert run.token(0, 8) is None


def test_part_of_a_word_in_katakana_is_no_name_unless_the_rest_is_one():
    draft, write = verses("ACT"), LANGUAGES["unspaced"][1]
    draft["ACT 27:30"].insert(3, "Peterumun")
    draft["ACT 27:32"][3:3] = ["Peter", "Barnabas"]
    draft["ACT 27:38"][3:3] = ["Peter", "Zuzumun"]
    _, mentions = linked(draft, write)
    assert surplus(mentions["ACT 27:30"]) == surplus(mentions["ACT 27:38"]) == []
    assert [concept for concept, _ in surplus(mentions["ACT 27:32"])] == [PETER, BARNABAS]


def test_a_space_inside_a_name_does_not_break_it_where_spaces_part_no_words():
    draft, broken = verses("ACT"), thai("Barna") + " " + thai("bas")
    change(draft, "ACT 9:27", "Barnabas", broken)
    linker, mentions = linked(draft, lambda words: "".join(thai(w) if w.isascii() else w for w in words))
    assert (broken, Verdict.RIGHT) in [(mention.text, mention.verdict) for mention in mentions["ACT 9:27"]]
    assert [spelling.text for spelling in linker.profile(BARNABAS).spellings] == [thai("Barnabas")]


def test_cherokee_and_georgian_have_no_capitals_to_go_by():
    assert key_of("ᏥᏌ")[0] == key_of("იესო")[0] == key_of("ישוע")[0]
    assert not any(is_small(key_of(word)) for word in ("ᏥᏌ", "იესო", "ישוע"))
