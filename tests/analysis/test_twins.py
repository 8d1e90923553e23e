"""Which files pair with which, with no settings, and which are left alone."""

import json

import pytest

from onoma.workspace.discovery import find_root
from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Kind, Snapshot

KEYS = 'msgid "trip.title"\nmsgstr "{}"\n'
TEXTS = {"xml": "<resources/>", "po": KEYS.format("a")}
TABLE = (
    "version: 1\nconcepts:\n  g: {source: [Geneva], rendering: Genf}\n  r: {source: [Rome], rendering: Rom}\n"
)


def project(write, *names, **options):
    root = write({"onoma.yaml": "", **{name: TEXTS.get(name.rpartition(".")[2], "{}") for name in names}})
    return Snapshot(root, Options(**{key: root / path for key, path in options.items()}))


@pytest.mark.parametrize(
    ("path", "twin", "language"),
    [
        ("locales/de.json", "locales/en.json", "de"),
        ("locales/pt-BR.json", "locales/en-US.json", "pt-BR"),
        ("locales/en-GB.json", "locales/en.json", "en-GB"),
        ("locales/quc.json", "locales/en.json", "quc"),
        ("locales/de/app.json", "locales/en/app.json", "de"),
        ("de/sub/app.de.yml", "en/sub/app.en.yml", "de"),
        ("lib/app_zh_Hans.arb", "lib/app_en.arb", "zh-Hans"),
        ("messages+intl-icu.de.yaml", "messages+intl-icu.en.yaml", "de"),
        ("res/values-pt-rBR/strings.xml", "res/values/strings.xml", "pt-BR"),
        ("res/values-b+sr+Latn/strings.xml", "res/values/strings.xml", "sr-Latn"),
        ("ui_de_AT.properties", "ui.properties", "de-AT"),
        ("ui_bs.properties", "ui.properties", "bs"),
        ("po/de/LC_MESSAGES/app.po", "po/en/LC_MESSAGES/app.po", "de"),
        ("pilot.ger.srt", "pilot.eng.srt", "ger"),
        ("package.nls.es.json", "package.nls.json", "es"),
        ("l10n/bundle.l10n.fr.json", "l10n/bundle.l10n.json", "fr"),
        ("README.de.md", "README.md", "de"),
        ("docs/de/guide.md", "docs/guide.md", "de"),
    ],
)
def test_the_usual_layouts(write, path, twin, language):
    snapshot = project(write, path, twin)
    layout, root = snapshot.layout, snapshot.root
    assert layout.files == [root / path]
    assert (layout.twin(root / path).path, layout.language(root / path)) == (root / twin, language)
    assert snapshot.kind(root / twin) is Kind.SOURCE


def test_other_files_are_left_alone(write):
    others = """package.json tsconfig.json tsconfig.es.json en.json app.json ci.yml README.md
        names.de.yaml names.en.yaml application.properties application-it.properties
        values/colors.xml values-night/colors.xml
        values-car/colors.xml src/main.ts docs/ml/index.md docs/index.md
        file_io.md file.md de/guide.json guide.json"""
    assert project(write, *others.split()).layout.files == []


@pytest.mark.parametrize(
    ("source", "translations"),
    [("l/fr.json", ["l/de.json", "l/en.json"]), ("m/fr", ["l/de.json", "l/fr.json", "m/de/app.json"])],
)
def test_a_source_in_another_language(write, source, translations):
    names = "l/fr.json l/de.json l/en.json l/other.json m/fr/app.json m/de/app.json"
    snapshot = project(write, *names.split(), source=source)
    assert snapshot.layout.files == [snapshot.root / name for name in translations]
    assert snapshot.layout.source_language(snapshot.layout.files[-1]) == "fr"


def findings(run):
    return [(each["ref"], each["code"], each["found"]) for each in json.loads(run.stdout)["findings"]]


def test_po_with_keys_follows_a_change_to_its_twin(write, onoma):
    write({"names.yaml": TABLE, "de.po": KEYS.format("Nach Rom"), "en.po": KEYS.format("To Geneva")})
    assert findings(onoma("check", "--format", "json")) == [("trip.title", "wrong-name", "Rom")]
    write({"en.po": KEYS.format("To Rome")})
    assert findings(onoma("check", "--format", "json")) == []


def test_a_key_that_the_source_lacks_is_named(write, onoma):
    write(
        {"names.yaml": TABLE, "de.json": '{"a": "Nach Genf",\n"b": "Rom"}', "en.json": '{"a": "To Geneva"}'}
    )
    run = onoma("check")
    assert run.exit_code == 0
    assert "de.json:2: Not checked, for lack of a source in en.json: b." in run.stderr


def test_properties_that_are_not_utf_8_are_latin_1(write, onoma):
    table = "version: 1\nconcepts:\n  g: {source: [Geneva], rendering: Genève, reject: [Génève]}\n"
    root = write(
        {"names.yaml": table, "ui.properties": "a=To Geneva", "ui_fr.properties": b"a=Vers G\xe9n\xe8ve"}
    )
    onoma("check", "--fix")
    assert (root / "ui_fr.properties").read_bytes() == b"a=Vers Gen\xe8ve"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ruth.osis", "<osis/>", "a format that Onoma does not read"),
        ("ruth.txt", '<?xml version="1.0"?><osis/>', "a format that Onoma does not read"),
        ("ruth.docx", b"PK\x03\x04" + bytes(range(32)) * 9 + bytes(99), "a format that Onoma does not read"),
        ("ruth.txt", "Some prose.", "has no source"),
        ("app.json", '{"a": "b"}', "is read as JSON"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_checked_is_told_why(write, onoma, name, content, message):
    run = onoma("check", write({name: content}) / name)
    assert (run.exit_code, message in run.stderr) == (2, True)


@pytest.mark.parametrize(
    "name", ["json", "yaml", "android", "properties", "subtitles", "markdown", "qt", "tmx"]
)
def test_an_example_of_messages(onoma, examples, name):
    assert [each[1:] for each in findings(onoma("check", examples / name, "--format", "json"))] == [
        ("wrong-name", "Londres")
    ]


@pytest.mark.parametrize("name", ["usj", "codex", "btt"])
def test_an_example_of_scripture(onoma, examples, name):
    assert findings(onoma("check", examples / name, "--format", "json")) == [
        ("RUT 1:3", "wrong-name", "Boaz")
    ]


@pytest.mark.parametrize("beside", [{}, {"names.yaml": ""}], ids=["alone", "in a project"])
def test_the_chunks_of_btt_writer_are_one_translation(write, beside):
    books = ["rut", "jon"] if beside else ["rut"]
    for book in books:
        manifest = json.dumps(
            {"package_version": 7, "project": {"id": book}, "target_language": {"id": "quc"}}
        )
        chunks = {f"{book}/{chunk}.txt": "\\v 1 \\v 2 Ana" for chunk in ("01/01", "02/01")}
        root = write({f"{book}/manifest.json": manifest, **chunks, **beside})
    snapshot = Snapshot(find_root(root / "rut/01/01.txt"))
    [(identity, files)] = snapshot.layout.translations.items()
    assert (identity.language, len(files)) == ("quc", 2 * len(books))
    assert snapshot.documents.read(root / "rut/02/01.txt").document.segments[0].ref == "RUT 2:1-2"


def test_the_papers_of_two_bibles_are_no_twins(write):
    names = [
        f"{folder}{name}" for folder in ("", "ult/") for name in ("RUT.usfm", "manifest.yaml", "LICENSE.md")
    ]
    snapshot = project(write, *names, source="ult")
    assert snapshot.layout.files == [snapshot.root / "RUT.usfm"]
