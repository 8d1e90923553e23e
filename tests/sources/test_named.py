import pytest

from onoma.core.model import Role
from onoma.core.segments import Segment
from onoma.sources.guessing import guess_names
from onoma.sources.named import NameFinder
from onoma.table.layers import with_bundled_sources
from onoma.table.table import Decision, Table


def table(*decisions):
    return Table({decision.id: decision for decision in decisions})


def found(finder, text, role=Role.REQUIRED):
    names = finder.names(Segment("1", text, 0, len(text)))
    assert all(text[slice(*name.span)] == name.word for name in names)
    return [(name.concept, name.word) for name in names if name.role is role]


@pytest.mark.parametrize(
    ("form", "text", "word"),
    [
        ("Ruth", "It is Ruth’s field.", "Ruth"),
        ("folder", "Move the folders.", "folders"),
        ("entry", "Two entries", "entries"),
        ("mail box", "All mail boxes", "mail boxes"),
        ("Pharisee", "The Pharisees left.", "Pharisees"),
        ("משה", "וּלְמֹשֶׁה", "וּלְמֹשֶׁה"),
        ("موسى", "قال لِمُوسَى", "لِمُوسَى"),
        ("الأردن", "ذهب للأردن", "للأردن"),
        ("Анна", "Он говорил с Анной.", "Анной"),
        ("Андрей", "Письмо Андрею", "Андрею"),
        ("Нижний Новгород", "из Нижнего Новгорода", "Нижнего Новгорода"),
        ("Πέτρος", "λέγει τῷ Πέτρῳ", "Πέτρῳ"),
        ("Maria", "Hän kirjoitti Marialle.", "Marialle"),
        ("Pietari", "Pietarin talo", "Pietarin"),
        ("Peter", "Das ist Peters Haus.", "Peters"),
        ("Piotr", "Powiedział to do Piotra, który tam był.", "Piotra"),
        ("Ali", "Kitabı Ali'ye verdi.", "Ali"),
        ("베드로", "베드로에게 말했다", "베드로에게"),
        ("தாவீது", "தாவீதுக்கு", "தாவீதுக்கு"),
        ("彼得", "他对彼得说", "彼得"),
        ("Египет", "Они в Египте.", "Египте"),
        ("Київ", "Він у Києві.", "Києві"),
        ("Praha", "Byl jsem v Praze.", "Praze"),
        ("Piotr", "Mówili o Piotrze, który tam był.", "Piotrze"),
        ("Anna", "Ő beszélt Annával.", "Annával"),
        ("kitap", "Bu kitabı aldı.", "kitabı"),
        ("réseau", "Tous les réseaux sont ici.", "réseaux"),
        ("cartella", "Tutte le cartelle sono qui.", "cartelle"),
        ("서울", "서울입니다", "서울입니다"),
        ("राम", "रामने कहा", "रामने"),
        ("ܕܘܝܕ", "ܘܠܕܘܝܕ", "ܘܠܕܘܝܕ"),
        ("दान", "दानव आया", None),
        ("Dan", "They came to the Dance.", None),
        ("Dan", "He is a Dane.", None),
        ("Dan", "Daniel", None),
        ("Roma", "He was a Roman.", None),
        ("Daniel", "Entonces vino Daniela con ellos.", None),
        ("plan", "Two planes", None),
        ("Дан", "Это Дания.", None),
        ("דן", "דניאל", None),
    ],
)
def test_a_source_form_takes_its_languages_affixes(form, text, word):
    finder = NameFinder(table(Decision("it", source=(form,))))
    assert found(finder, text) == ([("it", word)] if word else [])


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("On Monday he left.", Role.OPTIONAL),
        ("He said: “On we go.”", Role.OPTIONAL),
        ("He went to On that day.", Role.REQUIRED),
        ("On", Role.REQUIRED),
        ("Dan came to the gate.", Role.REQUIRED),
    ],
)
def test_a_function_word_that_opens_a_sentence_may_be_no_name(text, role):
    finder = NameFinder(table(Decision("it", source=("On", "Dan"))))
    assert len(found(finder, text, role)) == 1


def test_an_unknown_inflection_only_excuses_a_rendering():
    finder = NameFinder(table(Decision("it", source=("Lahti",))))
    assert found(finder, "Hän asuu Lahdessa.") == []
    assert found(finder, "Hän asuu Lahdessa.", Role.TITLE) == [("it", "Lahdessa")]
    assert found(finder, "He lives in Lahore.", Role.TITLE) == []


def test_a_bundled_id_is_found_by_its_name_or_its_lemma():
    finder = NameFinder(with_bundled_sources(table(Decision("H458"), Decision("H99999"))))
    assert found(finder, "Elimelech, לאלימלך") == [("H458", "Elimelech"), ("H458", "לאלימלך")]


def test_a_person_has_no_plural():
    finder = NameFinder(table(Decision("adam", source=("Adam",), kind="person")))
    assert found(finder, "Then Adams met Adam.") == [("adam", "Adam")]


def test_a_declared_language_decides_the_affixes():
    entries = table(Decision("it", source=("Marcel",)))
    assert found(NameFinder(entries, language="pl-PL"), "Marcela")
    assert not found(NameFinder(entries, language="es"), "Marcela")


def test_an_exact_form_beats_an_inflection():
    finder = NameFinder(table(Decision("dan", source=("דן",)), Decision("medan", source=("מדן",))))
    assert found(finder, "מדן ודן") == [("medan", "מדן"), ("dan", "ודן")]


def test_the_table_beats_a_guess_and_takes_over_its_forms():
    guesses = {"ada-byron": ["Ada Byron"], "kyiv": ["Kyiv", "Kyyiv"], "oslo": ["Oslo"]}
    finder = NameFinder(
        table(Decision("poet", source=("Byron",)), Decision("city", source=("Kyiv",))), guesses
    )
    assert [concept for concept, _ in found(finder, "Ada Byron left Kyyiv for Oslo")] == [
        "poet",
        "city",
        "oslo",
    ]
    assert finder.catalogue["city"].name == "Kyiv"


def test_entries_with_one_source_form_are_related():
    finder = NameFinder(table(Decision("a", source=("Judas",)), Decision("b", source=("Judas",))))
    assert (found(finder, "Judas"), finder.catalogue["a"].related) == ([("a", "Judas")], ("b",))


def test_a_guess_in_lower_case_only_excuses_a_rendering():
    finder = NameFinder(Table(), {"сербия": ["Сербия"]})
    assert found(finder, "новый сербский театр") == []
    assert found(finder, "новый сербский театр", Role.TITLE) == [("сербия", "сербский")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yesterday we met Ada.\nAda was tired.\nYesterday was long.", {"ada": ["Ada"]}),
        ('She said: "Nobody came."\nWell, I think Mr Okoro did.', {"okoro": ["Okoro"]}),
        ("Open Recent File\nSave As\nShow Hidden Files\nDELETE ALL", {}),
        ("Choose a folder first.\nThis folder is empty.\nPress the Folder button.", {}),
        ("We flew to Hong Kong.\nThey live in Hong Kong.", {"hong-kong": ["Hong Kong"]}),
        (
            "He left the White House.\nShe saw the White House.\nIt is a white house.",
            {"white-house": ["White House"]},
        ),
        ("They took Ada's car to Oslo.\nIt is the Ada-Oslo road.", {"ada": ["Ada"], "oslo": ["Oslo"]}),
        (
            "Они живут в Казани.\nКазань стоит на реке.\nМы гордимся Казанью.",
            {"казань": ["Казань", "Казани", "Казанью"]},
        ),
        (
            "Der Hund ist mit Anna in dem Garten.\nEr sah Annas Hund und die Katze.\n"
            "Sie ist mit Anna und dem Hund auf der Reise zu Annas Zeitung.",
            {"anna": ["Anna", "Annas"]},
        ),
        ("他对彼得说\nقال لموسى", {}),
    ],
)
def test_guesses(text, expected):
    lines = text.split("\n")
    assert guess_names(lines) == guess_names(reversed(lines * 2)) == expected
