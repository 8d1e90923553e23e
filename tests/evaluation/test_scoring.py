import pytest
from click.testing import CliRunner

from evaluation.__main__ import main
from evaluation.mistakes import REAL, Mistake, write_mistakes
from evaluation.program import Finding, Result
from evaluation.scoring import caught, noise, planted_outcomes, real_outcomes, repaired

SLIP = Mistake("RUT.usfm", "RUT 2:1", "slip", "Baoz's", "Boaz's")
DROP = Mistake("RUT.usfm", "RUT 2:1", "drop", "", "Boaz")


def result(*findings):
    return Result(list(findings), 500)


def finding(
    found="", expected="", code="misspelled-name", severity="warning", ref="RUT 2:1", concept="H1162"
):
    return Finding(ref, code, severity, concept, found, expected)


@pytest.mark.parametrize(
    ("mistake", "reported", "figures"),
    [
        (SLIP, finding("Baoz's", "Boaz's"), (100, 100)),
        (SLIP, finding("Baoz", "Boaz"), (100, 100)),
        (SLIP, finding("Baoz's", "Boaz"), (100, 0)),
        (SLIP, finding("", "Boaz", "missing-name"), (100, 0)),
        (SLIP, finding("Baoz", "Boaz", severity="information"), (0, 0)),
        (SLIP, finding("Baoz", "Boaz", ref="RUT 2:2"), (0, 0)),
        (SLIP, finding("Noami", "Naomi"), (0, 0)),
        (DROP, finding("", "Boaz", "missing-name"), (100, None)),
        (DROP, finding("", "Naomi", "missing-name"), (0, None)),
    ],
)
def test_a_real_mistake_needs_a_warning_about_it(mistake, reported, figures):
    outcomes = real_outcomes([mistake], result(reported))
    assert (caught(outcomes), repaired(outcomes)) == figures


def test_a_warning_that_was_there_before_catches_no_planted_error():
    old, new = finding("Noami", "Naomi"), finding("", "Boaz", "missing-name")
    assert caught(planted_outcomes([DROP], result(old), result(old))) == 0
    assert caught(planted_outcomes([DROP], result(old), result(old, new))) == 100


def test_noise_leaves_out_known_mistakes_and_counts_the_divine_name_apart():
    elsewhere = [finding(ref="RUT 1:1"), finding(ref="RUT 1:2"), finding(ref="RUT 1:3", severity="hint")]
    assert noise(result(finding(), *elsewhere, finding(ref="RUT 1:6", concept="H3068")), [SLIP]) == (4, 2)


def test_measure_reports_the_corrections_of_a_folder_of_bibles(examples, tmp_path):
    (draft := tmp_path / "ruth").mkdir()
    (draft / "08RUT.usfm").write_bytes((examples / "ruth" / "08RUT.usfm").read_bytes())
    write_mistakes(draft / REAL, [Mistake("08RUT.usfm", "RUT 1:1", "imagined", "Nothing", "Something")])
    run = CliRunner().invoke(
        main, ["measure", str(tmp_path), "--share", "0", "--misses", str(tmp_path / "misses")]
    )
    assert "| imagined | 1 | 0.0 | 0.0 |" in run.stdout
    assert "ruth/08RUT.usfm\tRUT 1:1" in (tmp_path / "misses").read_text(encoding="utf-8")
