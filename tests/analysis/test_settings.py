import pytest

from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Snapshot

PARATEXT = """<ScriptureText>
<Versification>5</Versification><Encoding>1251</Encoding><LanguageIsoCode>ru:::</LanguageIsoCode>
</ScriptureText>"""


def test_every_setting(write):
    text = """\
source: en\\books
tables: terms.csv
language: no
learn: false
strict: yes
threshold: 0.7
versification: Russian Orthodox
function_words: little.txt
exclude: [old/]
"""
    folder = write({"onoma.yaml": text, "en/books/a.txt": "", "terms.csv": "", "little.txt": "og # and\ni\n"})
    snapshot = Snapshot(folder)
    assert snapshot.mistakes == []
    assert snapshot.settings._asdict() == {
        "source": folder / "en/books",
        "tables": (folder / "terms.csv",),
        "language": "no",
        "learn": False,
        "strict": True,
        "threshold": 0.7,
        "versification": "russian-orthodox",
        "function_words": ("og", "i"),
        "exclude": ("old/",),
        "encoding": None,
        "other_encoding": None,
    }


def test_the_command_line_outranks_the_settings_which_outrank_paratext(write):
    folder = write({"Settings.xml": PARATEXT})
    settings = Snapshot(folder).settings
    assert (settings.language, settings.versification, settings.encoding) == (
        "ru",
        "russian-protestant",
        "cp1251",
    )
    write({"onoma.yaml": "language: uk"})
    assert Snapshot(folder).settings.language == "uk"
    assert Snapshot(folder, Options(language="be")).settings.language == "be"


def test_a_book_is_read_in_the_code_page_of_its_project(write):
    text = "\\id RUT\n\\c 1\n\\v 3 И умер Елимелех.\n"
    folder = write({"Settings.xml": PARATEXT, "RUT.SFM": text.encode("cp1251")})
    assert Snapshot(folder).text(folder / "RUT.SFM") == text


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("learn: true\nsoruce: en.txt\n", 2, 'Did you mean "source"?'),
        ("learn: maybe\n", 1, "true or false"),
        ("learn: no\nlearn: yes\n", 2, "twice"),
        ("source: gone.txt\n", 1, "does not exist"),
        ("source: '\\\\server\\share'\n", 1, "network path"),
        ("language: [a, b]\n", 1, "one value"),
        ("versification: englsh\n", 1, '"english"'),
        ("source:en.txt\n", 1, "a space after the colon"),
        ("exclude: [a\n", 1, "not valid YAML"),
    ],
)
def test_a_mistake_has_its_line_and_cause(write, text, line, cause):
    folder = write({"onoma.yaml": text})
    [problem] = Snapshot(folder).problems
    assert (problem.path, problem.line) == (folder / "onoma.yaml", line)
    assert cause in problem.message


def test_a_misnamed_settings_file_is_not_passed_over_in_silence(write):
    [problem] = Snapshot(write({"onoma.yml": "learn: false"})).problems
    assert "onoma.yaml" in problem.message
