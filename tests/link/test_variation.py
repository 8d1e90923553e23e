import pytest

from made_up import change, linker_for, passages_of, usfm, verses
from onoma.core.tokens import key_of
from onoma.lexicon.forms.variation import Grammar, Relation, bare, count_changes
from onoma.lexicon.lexicon import Form, Use
from onoma.lexicon.writing.inflection import reinflect


def relate(grammar, known, word):
    return grammar.relate(bare(key_of(known)), bare(key_of(word)))


def grammar_of(*names):
    forms = {
        key_of(word): Form({word: 1}, {words: Use(1, True, 9)}) for words in names for word in words.split()
    }
    return Grammar(count_changes(forms))


@pytest.mark.parametrize(
    ("known", "word", "relation"),
    [
        ("Beth-el", "Bethel", Relation.SAME),
        ("Kana'an", "Kana’an", Relation.SAME),
        ("Pietari", "Pietarille", Relation.AFFIXED),
        ("Davide", "kuDavide", Relation.AFFIXED),
        ("Марфа", "Марфе", Relation.AFFIXED),
        ("داود", "وَلِدَاوُدَ", Relation.AFFIXED),
        ("போவாஸ்", "போவாசை", Relation.AFFIXED),
        ("மக்லோன்", "மக்லோனின்", Relation.AFFIXED),
        ("Pietari", "Peitari", Relation.SLIP),
        ("Pietari", "Pitari", Relation.SLIP),
        ("Pietari", "Piettari", Relation.SLIP),
        ("Pietari", "Pietair", Relation.SLIP),
        ("Pietari", "Bietari", Relation.SLIP),
        ("Марфа", "Марфa", Relation.SLIP),
        ("सुलैमान", "सुमालैन", Relation.SLIP),
        ("Pietari", "Peitarille", Relation.GARBLED),
        ("Pedro", "Pregunta", Relation.UNRELATED),
        ("Og", "Ag", Relation.UNRELATED),
    ],
)
def test_before_any_affix_is_learned(known, word, relation):
    assert relate(Grammar({}), known, word) is relation


def test_an_ending_seen_on_many_names_is_grammar():
    grammar = grammar_of("Markus Markoksen", "Titus Titoksen", "Tuomus Tuomoksen")
    assert relate(grammar, "Jeesus", "Jeesoksen") is Relation.INFLECTED
    assert not relate(grammar_of("Markus Markoksen"), "Jeesus", "Jeesoksen").is_grammar


def test_a_change_inside_many_names_is_a_habit():
    grammar = grammar_of("Simon Symon", "David Davyd", "Tito Tyto")
    assert grammar.habit("filip", "fylip") > 0
    assert grammar.habit("filip", "folip") == 0


@pytest.mark.parametrize(
    ("word", "base", "new", "result"),
    [
        ("Saulille", "Saul", "Daavid", "Daavidille"),
        ("kuSawuli", "Sawuli", "Davide", "kuDavide"),
        ("Upetro", "Petro", "Kefa", "Ukefa"),
        ("Марфе", "Марфа", "Марта", "Марте"),
        ("Марфе", "Марфа", "Мириам", "Мириам"),
        ("JEHOVAH", "Jehovah", "Yahweh", "YAHWEH"),
        ("LORD", "LORD", "Yahweh", "Yahweh"),
        ("Panier", "panier", "chariot", "Chariot"),
        ("وَلِدَاوُدَ", "داود", "موسى", "وَلِموسى"),
    ],
)
def test_affixes_and_case_move_to_the_new_name(word, base, new, result):
    assert reinflect(word, base, new) == result


def test_a_particle_never_closes_the_last_syllable_of_a_name():
    grammar = grammar_of("다윗 다윗의 다윈", "요셉 요셉의 요센", "야곱 야곱의 야곤")
    assert relate(grammar, "블레셋", "블레셋의") is Relation.INFLECTED
    assert relate(grammar, "모세", "모센") is not Relation.INFLECTED


def test_a_stem_that_common_words_share_may_be_a_common_word():
    grammar = grammar_of("다윗 다윗의 다윗도", "요셉 요셉의 요셉도", "야곱 야곱의 야곱도")
    ordinary = frozenset({key_of("눈"), key_of("눈도")})
    assert grammar.common_kin(bare(key_of("눈의")), ordinary) == 2
    assert grammar.common_kin(bare(key_of("모세의")), ordinary) == 0


def test_a_slip_is_held_against_the_usual_form_and_not_against_a_repeated_slip():
    draft = verses("JHN", names={"Jesus": "Jesuhva"})
    refs = [ref for ref, words in draft.items() if words.count("Jesuhva") == 1][::12]
    for ref, slip in zip(refs, ["Jesuva"] * 9 + ["Jeshuva"], strict=False):
        change(draft, ref, "Jesuhva", slip)
    renderings = linker_for(passages_of(usfm(draft))).renderings
    assert renderings.doubt("G2424", key_of("Jeshuva")).rival == "Jesuhva"
