"""Paratext's SpellingStatus.xml."""

import json

import pytest

RUTH = """\\id RUT
\\c 2
\\p
\\v 4 Entonces llegó Bohaz de Belén.
\\v 5 Y Bohaz preguntó a su criado.
\\v 11 Le respondió Bohaz con bondad.
\\v 14 A mediodía Bohaz la llamó.
"""


def marks(*statuses):
    return f"<SpellingStatus>{''.join(statuses)}</SpellingStatus>"


@pytest.mark.parametrize(("correction", "expected"), [("<Correction>booz</Correction>", "Booz"), ("", None)])
def test_a_word_marked_wrong_is_reported_and_never_approved(write, onoma, correction, expected):
    status = f'<Status Word="bohaz" State="W">{correction}</Status>'
    folder = write(
        {"RUT.usfm": RUTH, "SpellingStatus.xml": marks(status, '<Status Word="belén" State="R"/>')}
    )
    findings = json.loads(onoma("check", "--format", "json").stdout)["findings"]
    slips = [(each["found"], each["expected"], each["severity"]) for each in findings if each["found"]]
    assert slips == [("Bohaz", expected, "warning")] * 4
    onoma("approve", "--all")
    assert "Bohaz" not in (folder / "names.yaml").read_text("utf-8")
    refused = onoma("approve", "--name", "Boaz=Bohaz")
    assert refused.exit_code == 2 and "marked as wrong" in refused.stderr
