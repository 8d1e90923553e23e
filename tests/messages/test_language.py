import json
import os
import re
import shutil
import subprocess
import sys
from string import Formatter

import polib
import pytest

from onoma import scripture
from onoma.core.model import Concept
from onoma.lexicon.links import Profile
from onoma.messages.language import LANGUAGES, LOCALES, catalogue, follow_editor, language
from onoma.messages.names import introduced, name_in_sentence, shown_name
from onoma.scripture.bearers import listed_bearers
from onoma.scripture.books import ENGLISH_NAMES
from tools.catalogues import texts

VARIABLES = ("ONOMA_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture
def speak(monkeypatch):
    def set_variables(**values):
        for name in VARIABLES:
            monkeypatch.setenv(name, values.get(name, ""))
        language.cache_clear()

    yield set_variables
    language.cache_clear()


@pytest.fixture
def ruth(examples, tmp_path):
    return shutil.copytree(examples / "ruth", tmp_path / "ruth")


def placeholders(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_text_is_translated_and_keeps_its_placeholders(code):
    messages = catalogue(code, "messages")
    assert set(messages) == set(texts()), "Run tools/catalogues.py, and translate what it lists."
    assert [text for text in messages if placeholders(text) != placeholders(messages[text])] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_book_and_the_same_known_names_are_translated(code):
    known = {each.name for each in (*scripture.catalogue().values(), *listed_bearers().values())}
    assert set(catalogue(code, "books")) == set(ENGLISH_NAMES.values())
    assert set(catalogue(code, "names")) == set(catalogue("es", "names")) <= known


def test_each_catalogue_says_who_translated_it():
    translators = {polib.pofile(str(path)).metadata["Last-Translator"] for path in LOCALES.rglob("*.po")}
    assert translators == {"model-translated"}


@pytest.mark.parametrize(
    ("variables", "editors", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, None, "es"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, None, "en"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "pt_BR:ru:en"}, None, "ru"),
        ({"LANGUAGE": "en_GB:fr"}, None, "en"),
        ({"LANG": "sw_TZ"}, None, "en"),
        ({"LANG": "fr_FR"}, "es-419", "es"),
        ({"LANG": "fr_FR"}, "en", "en"),
        ({"LANG": "fr_FR", "ONOMA_LANGUAGE": "id"}, "es", "id"),
    ],
)
def test_the_choice_goes_before_the_editor_and_the_editor_before_the_system(
    speak, variables, editors, expected
):
    speak(**variables)
    follow_editor(editors)
    assert language() == expected


def test_a_name_is_the_readers_else_a_sure_rendering_else_english(speak):
    def shown(name, sure, lemma="λ"):
        return shown_name(Profile(Concept("G1", name, lemma=lemma), "Draft", False, sure, (), 1, 1))

    assert [shown("Peter", True), shown("Beth-lehem", True)] == ["Peter", "Bethlehem"]
    speak(LANG="es")
    assert [shown("Peter", True), shown("Malchus", True), shown("Malchus", False)] == [
        "Pedro",
        "Draft",
        "Malchus",
    ]
    assert shown("Peter", True, lemma="") == "Peter"
    assert introduced(listed_bearers()["Mary@MAT.1.16"]) == "María (Mateo 1:16)"


def test_a_sentence_has_the_sure_rendering_before_the_readers_name(speak):
    peter = Profile(Concept("G1", "Peter", lemma="λ"), "Draft", False, True, (), 1, 1)
    speak(LANG="fr")
    assert [name_in_sentence(peter), name_in_sentence(peter._replace(sure=False))] == ["Draft", "Pierre"]


def test_a_name_can_be_typed_as_it_is_shown(speak, onoma, ruth):
    speak(LANG="es")
    assert "Noemí" in onoma("names", ruth).stdout
    assert "Noemí no se comprueba." in onoma("decide", "Noemí", ruth, "--ignore").stdout


def test_onoma_finds_no_fault_in_its_own_catalogues(onoma):
    result = onoma("check", LOCALES)
    assert (result.exit_code, result.stdout[:11]) == (0, "No warnings")


@pytest.mark.parametrize("stem", ["l10n/bundle.l10n", "package.nls"])
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_extensions_catalogues_keep_their_names(onoma, examples, write, stem, code):
    """Only listed names are checked, since guessing takes a word of a Title Case command for one."""
    table = "".join(
        f"  {name}: {{source: [{name}], rendering: {name}}}\n" for name in ("Onoma", "Python", "VS Code")
    )
    client = examples.parent / "client-vscode"
    write(
        {
            "onoma.yaml": "learn: false\n",
            "names.yaml": f"concepts:\n{table}",
            "en.json": (client / f"{stem}.json").read_bytes(),
            f"{code}.json": (client / f"{stem}.{code}.json").read_bytes(),
        }
    )
    result = onoma("check", f"{code}.json", "--source", "en.json")
    assert (result.exit_code, result.stdout[:11]) == (0, "No warnings"), result.output


def test_the_cache_never_gives_one_languages_messages_to_another(speak, onoma, ruth):
    def check(code):
        speak(LANG=code)
        findings = json.loads(onoma("check", ruth, "--format", "json").stdout)["findings"]
        return [each.pop("message") for each in findings], findings

    (english, facts), (spanish, same_facts) = check("en"), check("es")
    assert english and facts == same_facts
    assert not set(english) & set(spanish)
    assert check("en")[0] == english


def test_the_report_is_in_the_readers_language(speak, onoma, ruth):
    speak(LANG="ru")
    onoma("report", ruth, "--output", "report.html")
    page = (ruth.parent / "report.html").read_text(encoding="utf-8")
    assert re.search('<html lang="ru">.*отчёт об именах.*"label":"Руфь"', page, re.DOTALL)


def test_english_loads_no_catalogue(ruth):
    command = [sys.executable, "-X", "importtime", "-m", "onoma", "check", str(ruth)]
    imports = subprocess.run(command, capture_output=True, env=os.environ).stderr
    assert b"onoma.messages.language" in imports
    assert b"polib" not in imports
