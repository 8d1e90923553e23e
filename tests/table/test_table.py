import pytest

from onoma import scripture
from onoma.core.model import Passage, SourceName
from onoma.core.segments import Segment
from onoma.scripture.references import parse_reference
from onoma.table.layers import idle_entries, merge
from onoma.table.places import Places
from onoma.table.table import Decision, Layer, Table, dismissal_key


def verse(reference):
    return Segment(reference, "text", 0, 4, parse_reference(reference))


def line(number, source):
    return Passage(Segment(str(number), "text", 0, 4), (), (Segment(str(number), source, 0, 0),))


def message(id_, source, context=""):
    side = Segment(id_, source, 0, 0)
    return Passage(Segment(id_, "text", 0, 4, source=side, format="xliff", context=context), (), (side,))


def table(*decisions):
    return Table({decision.id: decision for decision in decisions})


def merged(*layers, bundled=None):
    return dict(merge([Layer(tuple(layer)) for layer in layers], bundled).decisions)


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        (["GEN 4:26"], "GEN 4:26", "GEN 4:2"),
        (["gen 4.26"], "GEN 4:25-27", "EXO 4:26"),
        (["Genesis 4:1–3a"], "GEN 4:3", "GEN 4:4"),
        (["Gen. 4:26-5:3"], "GEN 5:2", "GEN 5:4"),
        (["GEN 4:1, 3; 6"], "GEN 6:9", "GEN 4:6"),
        (["GEN 4:1", "3"], "GEN 4:3", "GEN 3:1"),
        (["GEN 4-5"], "GEN 5:32", "GEN 6:1"),
        (["GEN 4", "GEN 4:2"], "GEN 4:9", "GEN 5:1"),
        (["Ruth"], "RUT 4:22", "1SA 1:1"),
        (["1 Sam 3:4"], "1SA 3:4", "2SA 3:4"),
        (["Jude 3"], "JUD 1:3", "JUD 1:1"),
        (["Ps 3:0"], "PSA 3:0", "PSA 3:1"),
        (["GEN\u00a0٤:\u200f٢٦"], "GEN 4:26", "GEN 4:25"),
    ],
)
def test_references_as_people_type_them(typed, inside, outside):
    dismissed = table(Decision("H1", dismiss=tuple(typed)))
    assert dismissed.is_dismissed("H1", Passage(verse(inside), ()))
    assert not dismissed.is_dismissed("H1", Passage(verse(outside), ()))
    assert not dismissed.is_dismissed("H2", Passage(verse(inside), ()))


@pytest.mark.parametrize("typed", ["Jo 1:1", "GEN 4:9-2", "4:26", "GEN 1:1-1000000000", "Then Peter came."])
def test_what_is_no_reference(typed):
    assert Places([typed]).unread == [typed]


def test_a_dismissal_follows_its_line():
    dismissed = table(Decision("peter", dismiss=(dismissal_key(line(2, "Then  Peter came.")), "3")))
    assert dismissed.is_dismissed("peter", line(9, "Then Peter came."))
    assert not dismissed.is_dismissed("peter", line(2, "Then Peter left."))
    assert not dismissed.is_dismissed("peter", line(3, "Then Peter left."))


def test_a_message_is_dismissed_by_its_id_or_its_source():
    dismissed = table(Decision("peter", dismiss=("greeting", dismissal_key(message("1", "Ask Peter")))))
    assert dismissed.is_dismissed("peter", message("greeting", "Hello, Peter"))
    assert dismissed.is_dismissed("peter", message("7", "Ask Peter"))
    assert not dismissed.is_dismissed("peter", message("1", "Another file's Peter"))


def test_a_dismissal_keeps_to_its_context():
    dismissed = table(Decision("may", dismiss=(dismissal_key(message("May", "May", "month")),)))
    assert dismissed.is_dismissed("may", message("May", "May", "month"))
    assert not dismissed.is_dismissed("may", message("May", "May", "person"))


def test_a_namesake_takes_over_in_its_verses():
    names = table(Decision("G2455", dismiss=("JUD 1:2",)), Decision("jude", of="G2455", verses=("JUD",)))
    assert names.namesake(SourceName("G2455", 0), verse("JUD 1:1-2").verses) == "jude"
    assert names.namesake(SourceName("G2455", 0), verse("MAT 26:14").verses) == "G2455"
    assert names.is_dismissed("jude", Passage(verse("JUD 1:2"), ()))
    bundled = scripture.catalogue()
    assert {id_: own.lemma for id_, own in names.own_concepts(bundled).items()} == {
        "jude": bundled["G2455"].lemma
    }


def test_a_concept_that_lists_verses_is_in_their_source():
    names = table(Decision("covenant", verses=("GEN 9:9",)))
    assert names.with_listed_names(Passage(verse("GEN 9:9"), ())).names == (SourceName("covenant", 1.0),)
    assert names.with_listed_names(Passage(verse("GEN 9:8"), ())).names == ()


def test_the_digest_follows_the_decisions_alone():
    a, b = Decision("a", "A"), Decision("b", "B")
    assert table(a, b).digest == table(b, Decision("a", "A", line=7)).digest != table(a).digest


def test_a_later_layer_wins_only_where_it_speaks():
    paratext = Decision("G4074", "Pedro", ("Pedr*", "Cefas"), ("Piedro",), ("ACT 3:1",))
    assert merged([paratext], [Decision("G4074", dismiss=("ACT 3:3",))]) == {
        "G4074": Decision("G4074", "Pedro", ("Pedr*", "Cefas"), ("Piedro",), ("ACT 3:1", "ACT 3:3"))
    }
    assert merged([paratext], [Decision("G4074", "Piedro")]) == {
        "G4074": Decision("G4074", "Piedro", ("Cefas",), (), ("ACT 3:1",))
    }


def test_layers_meet_by_source_form_not_by_chance_ids():
    first = [Decision("c1", "Pedro", source=("Peter",)), Decision("c2", "Job", source=("Job",))]
    second = [Decision("c1", "empleo", source=("job",)), Decision("peter", "Pietro", source=("Peter",))]
    assert {id_: (each.source, each.rendering) for id_, each in merged(first, second).items()} == {
        "c1": (("Peter",), "Pietro"),
        "c2": (("Job",), "Job"),
        "c1-2": (("job",), "empleo"),
    }


def test_an_own_id_is_its_source_form_and_a_rendering_has_no_wildcard():
    assert merged([Decision("Peter", "Pietari*")]) == {
        "Peter": Decision("Peter", "Pietari", ("Pietari*",), source=("Peter",))
    }


def test_a_bundled_name_as_source_decides_that_name_in_scripture():
    rows = [
        Decision("elimelech", "Elimelec", source=("Elimelech",)),
        Decision("petros", "Pedro", source=("Πετρος",)),
        Decision("job", "empleo", source=("job",)),
        Decision("boaz", "Boaz", source=("Boaz",)),
        Decision("H1162", "Booz"),
    ]
    renderings = {id_: each.rendering for id_, each in merged(rows, bundled=scripture.catalogue()).items()}
    assert (
        renderings.items() >= {"H458": "Elimelec", "G4074": "Pedro", "H1162": "Booz", "job": "empleo"}.items()
    )
    assert not {"elimelech", "H347"} & set(renderings)


def test_a_number_that_is_no_name_gets_a_notice():
    layer = Layer((Decision("H458", "Elimelec"), Decision("H99999", "Nadie", line=5)))
    assert [notice.line for notice in idle_entries(layer.decisions, scripture.catalogue(), True)] == [5]
