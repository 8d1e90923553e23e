import json


def test_paths_start_at_the_repository_and_braces_are_doubled(onoma, tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (folder := tmp_path / "app/locales").mkdir(parents=True)
    (folder / "names.yaml").write_text("version: 1\nconcepts:\n  ada: {source: [Ada], rendering: Ada}\n")
    (folder / "es.po").write_text('msgid "Ask Ada for {0}"\nmsgstr "Pide {0}"\n')
    monkeypatch.chdir(folder)
    [result] = json.loads(onoma("check", "--format", "sarif").stdout)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "app/locales/es.po"}
    assert "for {{0}}" in result["message"]["text"]
    assert "file=app/locales/es.po," in onoma("check", "--format", "github").stdout
