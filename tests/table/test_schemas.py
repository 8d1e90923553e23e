import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml

from onoma.table.names_table import KEYS, parse_table
from onoma.table.table import KINDS
from onoma.workspace.settings import VERSIFICATIONS, Settings, read_settings
from onoma.workspace.store import Store

NAMES, SETTINGS = (
    json.loads((files("onoma") / "schemas" / f"{name}.schema.json").read_text("utf-8"))
    for name in ("names", "onoma")
)


def is_valid(schema, text):
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(text))


def test_the_schemas_have_the_keys_that_are_read():
    entry = NAMES["definitions"]["entry"]["properties"]
    assert tuple(entry) == KEYS
    assert set(KINDS) < set(entry["kind"]["enum"])
    assert set(SETTINGS["properties"]) - {"version"} == set(Settings._fields) - {"other_encoding"}
    assert SETTINGS["properties"]["versification"]["enum"] == [*VERSIFICATIONS, None]


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ((Path(__file__).parent / "fixtures" / "version-1.yaml").read_text("utf-8"), True),
        ("", True),
        ("concepts: {a: , b: {source: No, rendering: 1.10, accept: , strict: 'yes'}}", True),
        ("version: 2", False),
        ("concept: {}", False),
        ("concepts: [a]", False),
        ("concepts: {a: Pedro}", False),
        ("concepts: {a: {rendring: Pedro}}", False),
        ("concepts: {a: {rendering: [Pedro]}}", False),
        ("concepts: {a: {accept: [[Pedro]]}}", False),
        ("concepts: {a: {kind: animal}}", False),
        ("concepts: {a: {ignore: maybe}}", False),
        ("concepts: {a: {of: G2455}}", False),
        ("concepts: {a: {of: G2455, bearer: Jude@JUD.1.1}}", True),
        ("concepts: {a: {bearer: Jude@JUD.1.1}}", False),
        ("concepts: {a: {of: Judas, verses: JUD}}", False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_schema_and_loader_agree_on_a_table(text, valid):
    assert is_valid(NAMES, text) == (not parse_table(text).mistakes) == valid


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("", True),
        ("version: 1\nsource: a.txt\ntables: [a.txt]\nlanguage: no\nlearn: false\nstrict: yes", True),
        ("tables: a.txt\nversification: vulgate\nfunction_words: [a, the]\nexclude: old/*", True),
        ("sorce: a.txt", False),
        ("source: [a.txt]", False),
        ("learn: maybe", False),
        ("versification: klingon", False),
    ],
)
def test_schema_and_loader_agree_on_settings(tmp_path, text, valid):
    (tmp_path / "a.txt").touch()
    (tmp_path / "onoma.yaml").write_text(text)
    assert is_valid(SETTINGS, text) == (not read_settings(tmp_path, Store())[1]) == valid
