import json

import pytest
from click.testing import CliRunner

from onoma.cli import main

ERRANDS = ["bread", "milk", "salt", "rice", "tea", "soap", "oil", "fish"]


@pytest.mark.parametrize(("uses", "severity"), [(3, "information"), (8, "warning")])
def test_a_guessed_source_name_needs_a_steady_rendering(tmp_path, uses, severity):
    source = [f"We asked Amara to buy some {thing}." for thing in ERRANDS[:uses]]
    target = [*(f"Pedimos a Amara la compra {number}." for number in range(uses - 1)), "Pedimos otra cosa."]
    for name, lines in (("en.txt", source), ("es.txt", target)):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    arguments = ["check", str(tmp_path / "es.txt"), "--source", str(tmp_path / "en.txt"), "--format", "json"]
    findings = json.loads(CliRunner().invoke(main, arguments).stdout)["findings"]
    assert [(each["code"], each["concept"], each["severity"]) for each in findings] == [
        ("missing-name", "amara", severity)
    ]
