"""Fixes give a name the affix that its place needs, in the shape that like names give it."""

from made_up import change, findings, verses, with_prefixes
from onoma.lexicon.forms.paradigms import Paradigms
from onoma.lexicon.lexicon import Form, Use
from onoma.table.table import Decision


def paradigms(*names):
    return Paradigms({w: Form({w: 1}, {name: Use(1, True, 9)}) for name in names for w in name.split()})


def test_an_ending_follows_the_last_sound():
    known = paradigms(
        *(f"{name} {name}이" for name in ("솔로몬", "기드온", "시므온")),
        *(f"{name} {name}가" for name in ("이사야", "엘리야", "아하샤", "스가랴")),
    )
    assert list(known.beside("헤브론")) == ["헤브론이"]
    assert list(known.beside("시드기야")) == ["시드기야가"]


def test_an_inflected_name_changes_its_ending_and_does_not_get_a_second():
    known = paradigms(*(f"{name} {name}а {name}у" for name in ("Аарон", "Самсон", "Соломон")))
    assert set(known.beside("Гедеона")) == {"Гедеон", "Гедеону"}


def test_endings_are_stacked_only_as_the_draft_stacks_them():
    names = ("Kyrene", "Salome", "Jesse", "Simon", "Aaron", "Samson")
    known = paradigms(*(f"{name} {name}lle {name}n" for name in names))
    assert set(known.beside("Barnabaslle")) <= {"Barnabas", "Barnabasn"}
    assert "Annanlle" not in known.beside("Annan", {"Anna"})
    assert "Gideonlle" in known.beside("Gideon")
    stacking = paradigms(*(f"{name} {name}lle {name}kin {name}llekin" for name in names))
    assert "Barnabasllekin" in stacking.beside("Barnabaslle")


def test_what_two_names_do_is_no_pattern():
    assert paradigms("Aaron Aarone", "Samson Samsone").beside("Gideon") == {}


def test_a_prefix_has_a_capital_only_at_the_start_of_a_sentence():
    draft = verses("GEN", with_prefixes)
    draft["GEN 4:6"] = ["kuYahweh", "wuwu", "kuNoah"]
    draft["GEN 4:13"] = ["KuNoah", "wuwu", "kuYahweh"]
    fixes = {f.segment.ref: f.expected for f in findings(draft) if f.concept == "H7014"}
    assert fixes == {"GEN 4:6": "kuCain", "GEN 4:13": "KuCain"}


def test_mending_a_slip_keeps_an_ending_after_an_apostrophe():
    draft = verses("GEN", lambda name, turn: name + ("", "ʼin", "ʼe")[turn % 3])
    for words in draft.values():
        words[:] = ["Abimelech" if "Abimelech" in word else word for word in words]
    change(draft, "GEN 20:3", "Abimelech", "Abimleechʼin")
    [slip] = [f for f in findings(draft) if f.segment.ref == "GEN 20:3"]
    assert "Abimleechʼin".replace(slip.found, slip.expected) == "Abimelechʼin"


def test_a_decided_name_gets_its_own_shape_of_the_replaced_ending():
    draft = verses("GEN", lambda name, turn: name + ("", "nin" if name[-1] in "aeiou" else "in")[turn % 2])
    draft["GEN 4:6"] = ["Yahweh", "wuwu", "Levinin"]
    found = findings(draft, " ".join, Decision("H7014", "Kayel"))
    assert [f.expected for f in found if f.segment.ref == "GEN 4:6"] == ["Kayelin"]


def test_a_hangul_name_of_two_syllables_takes_the_particles_of_others():
    names = ["요압 요압의", "모압 모압의", "아합 아합의", "라합"]
    assert "라합의" in paradigms(*names).beside("라합")
