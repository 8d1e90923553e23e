import runpy
import subprocess
import sys

import pytest

from onoma.formats import FORMATS, read


def test_the_client_and_the_hook_have_the_registrys_lists(examples):
    for path, text in runpy.run_path(examples.parent / "tools/format_lists.py")["current"]().items():
        assert path.read_text("utf-8") == text, "run tools/format_lists.py"


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_a_format_has_its_page(examples, format):
    assert (examples.parent / f"docs/formats/{format.name}.md").is_file()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\\id RUT", "usfm"),
        ("<?xml?>\n<usx>", "usx"),
        ('# a\nmsgid ""', "po"),
        ("<xliff>", "xliff"),
        ("a", "lines"),
    ],
)
def test_a_file_is_known_by_its_beginning(text, name):
    assert read("draft.txt", f"\ufeff\n{text}").format == name


def test_only_the_readers_in_use_are_loaded():
    script = "import sys, onoma.formats as f; f.read('a.po', ''); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert [format.name for format in FORMATS if f"onoma.formats.{format.module}" in loaded] == ["po"]
