import json

import pytest

from drafts import findings

TABLE = """\
version: 1
concepts:
  magdalene: {source: Mary Magdalene, rendering: Мария Магдалина}
  london: {source: London, rendering: Lontoo}
  paul: {source: Paul, rendering: Paul}
  country: {source: Georgia, rendering: Grusia}
  state: {source: Georgia, rendering: Georgia}
  account: {source: account, rendering: Konto}
"""


@pytest.fixture
def check(write, onoma):
    def check_line(source, target):
        write({"names.yaml": TABLE, "en/text.txt": source, "text.txt": target})
        return onoma("check", "text.txt", "--source", "en/text.txt", "--format", "json")

    return check_line


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("They spoke of Mary Magdalene.", "Говорили о Марии Магдалине.", []),
        ("They spoke of London.", "He puhuivat Lontoosta.", []),
        ("They left London.", "London jäi taakse.", [("untranslated-name", "London")]),
        ("They spoke of London.", "He puhuivat Londonista.", [("untranslated-name", "Londonista")]),
        ("They spoke of Paul.", "He puhuivat Paulista.", []),
        ("They left Georgia.", "Dejaron Georgia.", []),
        ("They left Georgia.", "Dejaron Grusia.", []),
        ("Open the account settings.", "Öffne die Benutzerkontoeinstellungen.", []),
        ("London", "London", [("untranslated-name", "London")]),
        ("Paul saw London too.", "Paul saw London too.", [("untranslated-name", "Paul saw London too.")]),
    ],
)
def test_a_line_against_its_source(check, source, target, expected):
    assert findings(check(source, target), "code", "found") == expected


def test_a_term_that_the_source_lacks_is_no_finding(check):
    assert json.loads(check("Open your profile.", "Öffne dein Konto.").stdout)["findings"] == []
