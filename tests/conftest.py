import os
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Tests read English whatever the machine speaks, and so do the programs that they start.
os.environ["LANGUAGE"] = "en"
os.environ.pop("ONOMA_LANGUAGE", None)

REPOSITORY = Path(__file__).resolve().parent.parent
# For the builder. It comes last, so that tests read the installed tables, as the programs that they start do.
sys.path.append(str(REPOSITORY / "concept_tables"))


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_cache(tmp_path_factory):
    """Fixtures of wider scope are set up before `cache_dir`."""
    os.environ["ONOMA_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def cache_dir(tmp_path_factory, monkeypatch):
    """Each test starts with an empty cache of its own."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of real translations beside the checkout. A test that needs it is skipped without it."""
    folder = REPOSITORY.parent / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def examples():
    return REPOSITORY / "examples"


@pytest.fixture
def write(tmp_path):
    """Write files, given as {relative path: text or bytes}, and return their folder."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write_files


@pytest.fixture
def onoma(tmp_path, monkeypatch):
    """Run a command in this process, from the test's folder."""
    from onoma.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONOMA_DEBUG", "1")
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
