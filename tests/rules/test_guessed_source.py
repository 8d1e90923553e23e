import json

import pytest
from click.testing import CliRunner

from onoma.cli import main

ERRANDS = ["bread", "milk", "salt", "rice", "tea", "soap", "oil", "fish", "soup", "wine"]
ASKED = [f"We asked Amara to buy some {thing}." for thing in ERRANDS]
PEDIDO = [f"Pedimos a Amara la compra {number}." for number in range(10)]


@pytest.fixture
def warnings(tmp_path):
    def run(source, target, table=None):
        for name, lines in (("source.txt", source), ("target.txt", target)):
            (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        if table:
            (tmp_path / "names.yaml").write_text(f"version: 1\nconcepts: {table}\n", encoding="utf-8")
        paths = [str(tmp_path / "target.txt"), "--source", str(tmp_path / "source.txt")]
        findings = json.loads(CliRunner().invoke(main, ["check", *paths, "--format", "json"]).stdout)[
            "findings"
        ]
        loud = (each for each in findings if each["severity"] == "warning")
        return sorted((each["line"], each["code"], each["found"], each["expected"]) for each in loud)

    return run


def test_a_right_translation_has_no_warning(warnings):
    assert warnings(ASKED, PEDIDO) == []


def test_a_dialect_may_copy_its_source(warnings):
    source = [*ASKED, *(f"We asked Amara for the color of the {thing}." for thing in ERRANDS)]
    assert warnings(source, [line.replace("color", "colour") for line in source]) == []


def test_a_copy_among_translations_is_a_warning(warnings):
    [(line, code, _, _)] = warnings(ASKED, [*PEDIDO[:9], ASKED[9]])
    assert (line, code) == (10, "untranslated-name")


def test_a_title_may_stay_if_its_listed_names_do(warnings):
    title, table = "Shan Zawgyi Keyboard", "{shan: {source: [Shan], rendering: Shan}}"
    assert warnings([*ASKED, "We met Zawgyi.", title], [*PEDIDO, "Vimos a Zawgyi.", title], table) == []


def test_a_copy_with_other_capitals_was_looked_at(warnings):
    source, target = "Layout for Amara, Type 6 keys", "Layout for Amara, type 6 keys"
    assert warnings([*ASKED, source], [*PEDIDO, target]) == []


def test_a_listed_name_may_stay_in_a_title_but_not_alone(warnings):
    source = ["He plays for the Pipers of Wales today.", "He lives in Wales today."]
    target = ["Hoy toca con los Pipers of Wales.", "Hoy vive en Wales."]
    table = "{wales: {source: [Wales], rendering: Gales}}"
    assert warnings(source, target, table) == [(2, "untranslated-name", "Wales", "Gales")]


@pytest.mark.parametrize(("word", "expected"), [("portugués", []), ("hombre", ["inserted-name"])])
def test_a_listed_name_may_render_a_word_in_lower_case(warnings, word, expected):
    source = [*(f"Vivimos {n} años en Portugal." for n in range(5)), f"Habla un {word}."]
    target = [*(f"We lived {n} years in Portugal." for n in range(5)), "A man from Portugal speaks."]
    table = "{portugal: {source: [Portugal], rendering: Portugal}}"
    assert [each[1] for each in warnings(source, target, table)] == expected


def test_a_listed_name_with_an_apostrophe_takes_endings(warnings):
    source = [f"We got the {thing} from Ja'nor." for thing in ERRANDS]
    forms = ["Ja'nor"] * 5 + ["Ja'norilta", "Ja'norin", "Ja'noria", "Ja'norille", "Ja'norista"]
    target = [f"Saimme sen {form} kello {number}." for number, form in enumerate(forms)]
    assert warnings(source, target, '{janor: {source: ["Ja\'nor"], rendering: "Ja\'nor"}}') == []


@pytest.mark.parametrize("dropped", [1, 2, 3])
def test_a_second_omission_does_not_silence_the_first(warnings, dropped):
    target = [line.replace("a Amara ", "") for line in PEDIDO[:dropped]] + PEDIDO[dropped:]
    assert warnings(ASKED, target) == [(n + 1, "missing-name", None, "Amara") for n in range(dropped)]


@pytest.mark.parametrize(
    ("written", "code", "found"),
    [
        ("Valpurso", "misspelled-name", "Valpurso"),
        ("Gdansk", "wrong-name", "Gdansk"),
        ("sea", "missing-name", None),
    ],
)
def test_a_name_that_occurs_once_is_held_to_what_happens_to_the_others(warnings, written, code, found):
    towns = ["Bergen", "Quito", "Osaka", "Lagos", "Tartu", "Perth", "Cusco", "Dakar", "Hanoi", "Valparaiso"]
    source = [f"El barco llegó ayer a {town} con su carga." for town in towns]
    target = [f"The ship came to {town} with its cargo." for town in (*towns[:9], written)]
    assert warnings(source, target) == [(10, code, found, None)]


def test_a_source_without_capitals_is_read_from_the_translation(warnings):
    source = [f"कल रमेश ने {number} किताबें पढ़ीं।" for number in range(10)] + ["कल वह सोया।", "उसने किताबें पढ़ीं।"]
    target = [f"Yesterday Ramesh read {number} books." for number in range(10)] + [
        "He slept.",
        "He read books.",
    ]
    target[4] = target[4].replace("Ramesh", "Rmaesh")
    assert warnings(source, target) == [(5, "misspelled-name", "Rmaesh", "Ramesh")]


def test_a_name_with_accents_is_no_slip_of_itself(warnings):
    source = [f"Vamos a Tromsø con {number} amigos." for number in range(3)]
    assert warnings(source, [f"We go to Tromsø with {number} friends." for number in range(3)]) == []


def test_a_possessive_with_a_modifier_letter_is_the_name(warnings):
    source = [*ASKED, "We went to see Amara\u02bcs house."]
    assert warnings(source, [*PEDIDO, "Fuimos a ver la casa de Amara."]) == []


def test_a_pronoun_with_a_capital_is_no_name(warnings):
    source = [*ASKED, "I will do it Myself, he said.", "I saw it myself."]
    assert warnings(source, [*PEDIDO, "Lo haré yo, dijo.", "Lo vi yo."]) == []


def test_a_common_word_with_some_of_a_lost_name_s_sounds_is_not_its_slip(warnings):
    source = [*(f"They gave Judah the {thing}." for thing in ERRANDS), "So they told Judah that."]
    target = [*(f"Han dicho a Judá la cosa {n}." for n in range(10)), "Así lo han dicho."]
    assert warnings(source, target) == [(11, "missing-name", None, "Judá")]


@pytest.mark.parametrize(
    ("entry", "uses", "departures", "expected"),
    [("", 12, 12, 1), ("", 9, 9, 9), ("", 30, 12, 12), (", strict: true", 12, 12, 12)],
)
def test_a_term_that_is_always_rendered_otherwise_is_one_warning(warnings, entry, uses, departures, expected):
    source = [f"Open the folder {n}." for n in range(uses)]
    target = [f"Abra {'el directorio' if n < departures else 'la carpeta'} {n}." for n in range(uses)]
    found = warnings(source, target, f"{{folder: {{source: [folder], rendering: carpeta{entry}}}}}")
    assert [each[0] for each in found] == list(range(1, expected + 1))


@pytest.mark.parametrize(("dropped", "expected"), [(19, 19), (20, 1)])
def test_a_guessed_name_that_is_left_out_very_often_is_one_warning(warnings, dropped, expected):
    source = [f"We asked Amara to buy {n} things." for n in range(200)]
    target = [f"Pedimos {'a Amara' if n >= dropped else 'a ella'} la compra {n}." for n in range(200)]
    assert len(warnings(source, target)) == expected


RARE = ["Orvane", "Telmar", "Kessia", "Brandor", "Milvek", "Jorund", "Pelagia", "Ruskin", "Talvik", "Zemora"]


def with_rare_names(source, target, *pairs):
    lines = [(source.format(name, n), target.format(name, n)) for n, name in enumerate(RARE)]
    return zip(*lines, *pairs, strict=True)


@pytest.mark.parametrize(
    "pair",
    [
        ("Ask Dr. Talvik or Mrs. Kessia.", "Demandez au docteur Talvik ou à madame Kessia."),
        ("Take Back a Decision…", "Annuler une décision…"),
        ("Now go Back to the list.", "Revenez à la liste."),
    ],
)
def test_a_title_or_a_command_is_no_name(warnings, pair):
    assert (
        warnings(*with_rare_names("We spoke with {} of plan {}.", "On parla avec {} du plan {}.", pair)) == []
    )


def test_a_name_may_lose_its_source_s_case_ending(warnings):
    pairs = [
        ("Hän asuu Helsingissä nyt.", "He lives in Helsinki now."),
        ("Hän tuli Tampereelta eilen.", "He came from Tampere yesterday."),
        ("Hän antoi sen Pekalle eilen.", "He gave it to Pekka yesterday."),
    ]
    assert warnings(*with_rare_names("Hän antoi sen {}ille {}.", "He gave it to {} on day {}.", *pairs)) == []


def test_a_german_noun_is_not_blamed_for_a_garbled_name(warnings):
    pair = "Die Katze sah Dunmore im Garten.", "The cat saw Dunmroe in the garden."
    texts = with_rare_names(
        "Gestern sprach der Lehrer mit {} über Plan {}.", "A teacher told {} of plan {}.", pair
    )
    assert warnings(*texts) == [(11, "misspelled-name", "Dunmroe", None)]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("fetch --all takes no argument", "fetch --all nimmt kein Argument", []),
        ("Then run tool fetch again.", "Dann erneut tool fetch starten.", []),
        ("The fetch has failed.", 'Das "fetch" schlug fehl.', []),
        ("The fetch has failed.", "Das fetch schlug fehl.", ["untranslated-name"]),
        ("Cannot fetch the data now", "Cannot fetch the data now", ["untranslated-name"]),
    ],
)
def test_a_term_may_stay_as_the_name_of_a_command(warnings, source, target, expected):
    table = "{fetch: {source: [fetch], rendering: anfordern}}"
    found = warnings([source, "We wait here."], [target, "Wir warten hier."], table)
    assert [each[1] for each in found] == expected


def test_a_listed_name_may_render_a_kindred_name_that_the_table_lacks(warnings):
    table = "{turkish: {source: [Turkish], rendering: Turc}}"
    source, target = (
        ["We type in Turkish.", "We type in Old Turkic."],
        ["On tape en Turc.", "On tape en Turc ancien."],
    )
    assert warnings(source, target, table) == []


def test_a_common_word_that_is_spelled_like_a_name_needs_no_rendering(warnings):
    source = [*(f"We asked Lot to buy some {thing}." for thing in ERRANDS), "They cast the lot there."]
    target = [*(f"Pedimos a Lot la compra {n}." for n in range(10)), "Echaron suertes allí."]
    assert warnings(source, target) == []
