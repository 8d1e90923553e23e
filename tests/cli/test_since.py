import hashlib
import json
import os
import shutil
import subprocess

import pytest

from drafts import PETER_TABLE, findings
from onoma.analysis import parallel
from onoma.analysis.translation import Translation

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
SINCE = ("--since", "HEAD", "--format", "json")


@pytest.fixture
def git(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))

    def run(*arguments):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True)

    return run


def commit(git):
    git("init")
    git("add", ".")
    git("commit", "-m", "Draft")


@pytest.fixture
def book(git, examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "texts/ruth")
    commit(git)
    return tmp_path / "texts/ruth/08RUT.usfm"


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_no_change_brings_nothing(book, onoma):
    edit(book, "\n", "\r\n")
    result = onoma("check", *SINCE)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["findings"]) == (0, [])
    assert report["summary"]["name_score_before"] == report["summary"]["name_score_after"]


def test_an_inserted_name_is_the_one_finding_and_lowers_the_score(book, onoma):
    edit(book, "\\c 1\n", "\\rem Every line moves.\n\\c 1\n")
    edit(book, "to your people.", "to Yahweh and your people.")
    report = json.loads(onoma("check", book, *SINCE).stdout)
    assert [(row["ref"], row["code"]) for row in report["findings"]] == [("RUT 1:10", "inserted-name")]
    assert report["summary"]["name_score_after"] < report["summary"]["name_score_before"]
    assert "Name score: " in onoma("check", book, "--since", "HEAD").stdout


@pytest.mark.parametrize("edited", [["GEN"], ["GEN", "EXO"]])
def test_only_changed_files_are_checked_and_all_are_scored(book, git, onoma, monkeypatch, edited):
    for code in ("GEN", "EXO"):
        book.with_name(f"{code}.usfm").write_text(f"\\id {code}\n\\c 1\n\\v 2 It was dark.\n")
    commit(git)
    for code in edited:
        edit(book.with_name(f"{code}.usfm"), "dark", "dark, said Naomi")
    checked, check = set(), Translation.check
    monkeypatch.setattr(Translation, "check", lambda self, path: checked.add(path.stem) or check(self, path))
    monkeypatch.setattr(parallel, "_BYTES_WORTH_A_POOL", {"fork": 1, "spawn": 1})
    summary = json.loads(onoma("check", book.parent, *SINCE).stdout)["summary"]
    assert checked == set(edited)
    [scores] = json.loads(onoma("score", book.parent, "--format", "json").stdout)["texts"]
    assert (summary["name_score_after"], summary["segments"]) == (scores["name_score"], scores["segments"])
    assert summary["name_score_after"] < summary["name_score_before"]


def test_a_renamed_file_keeps_its_old_findings(book, onoma):
    book.rename(book.with_name("Ruth.usfm"))
    assert onoma("check", *SINCE).exit_code == 0


@pytest.mark.parametrize(
    ("example", "old", "new"),
    [
        ("ruth", "", "b"),
        ("vref", "", "b"),
        ("lines", "spanish.txt", "a/final.txt"),
        ("vref", "jonah.txt", "a/2.txt"),
    ],
)
def test_what_was_moved_keeps_its_findings_and_its_score(git, onoma, examples, tmp_path, example, old, new):
    shutil.copytree(examples / example, tmp_path / "a")
    commit(git)
    git("mv", f"a/{old}", new)
    report = json.loads(onoma("check", *SINCE).stdout)
    assert report["findings"] == []
    assert report["summary"]["name_score_before"] == report["summary"]["name_score_after"]


def test_an_edit_in_a_moved_folder_is_the_one_finding(book, onoma, tmp_path):
    edit(book, "to your people.", "to Yahweh and your people.")
    book.parent.rename(tmp_path / "moved")
    assert findings(onoma("check", *SINCE), "ref") == [("RUT 1:10",)]


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_a_project_reached_by_a_link(book, onoma, tmp_path_factory):
    link = tmp_path_factory.mktemp("desktop") / "link"
    link.symlink_to(book.parent)
    assert onoma("check", link, *SINCE).exit_code == 0


def test_a_near_copy_scores_as_it_does_in_score(git, write, onoma):
    write({"onoma.yaml": "source: en.txt\nlearn: false", "names.yaml": PETER_TABLE})
    write({"en.txt": "Then Peter came down the long road to the old mill.\n", "draft.txt": "Vino Pedro.\n"})
    commit(git)
    write({"draft.txt": "Then Pedro came down the long road to the old molino.\n"})
    summary = json.loads(onoma("check", *SINCE).stdout)["summary"]
    [text] = json.loads(onoma("score", "--format", "json").stdout)["texts"]
    assert (summary["name_score_before"], summary["name_score_after"], text["name_score"]) == (100, 0, 0)


def test_a_new_decision_brings_its_findings(book, onoma):
    edit(book.with_name("names.yaml"), "  H458:", "  H4755: {rendering: Marah, reject: [Mara]}\n  H458:")
    # In the verse, and in its footnote.
    assert findings(onoma("check", *SINCE), "found") == [("Mara",), ("Mara",)]


def test_a_new_project_is_all_new(book, onoma, tmp_path):
    shutil.copytree(book.parent, tmp_path / "new")
    result = onoma("check", "new", *SINCE)
    assert len(findings(result, "ref")) == 5
    assert json.loads(result.stdout)["summary"]["name_score_before"] is None


def test_lines_keep_their_findings_when_lines_are_added(git, write, onoma):
    write({"onoma.yaml": "source: en.txt", "names.yaml": PETER_TABLE})
    write({"en.txt": "Then Peter came.\n", "draft.txt": "Luego vino.\n"})
    commit(git)
    write({"en.txt": "So John left.\nThen Peter came.\n", "draft.txt": "Se fue.\nLuego vino.\n"})
    assert findings(onoma("check", *SINCE), "ref", "concept") == [("1", "john")]


def test_a_source_that_git_does_not_keep_is_taken_as_it_is(git, write, onoma):
    write({"names.yaml": PETER_TABLE, "draft.txt": "Luego vino.\n"})
    commit(git)
    write({"en.txt": "Then Peter came.\n"})
    assert onoma("check", "draft.txt", "--source", "en.txt", *SINCE).exit_code == 0


def test_only_new_findings_are_fixed(book, onoma):
    edit(book, "May \\nd Yahweh\\nd* repay", "May \\nd Jehovah\\nd* repay")
    assert onoma("check", "--fix", *SINCE).exit_code == 0
    assert book.read_text("utf-8").count("Jehovah") == 1


@pytest.mark.parametrize("revision", ["nowhere", "--output=written", ""])
def test_an_unknown_revision_is_refused(book, onoma, revision):
    result = onoma("check", f"--since={revision}")
    assert result.exit_code == 2
    assert "knows no revision" in result.stderr


def test_before_the_first_commit_all_is_new(git, onoma, examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    git("init")
    assert len(findings(onoma("check", *SINCE), "ref")) == 5


def test_outside_a_repository(git, onoma, examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    result = onoma("check", *SINCE)
    assert result.exit_code == 2
    assert "cannot use git" in result.stderr


def test_a_repositorys_own_commands_never_run(book, git, onoma, tmp_path):
    command = f"touch {(tmp_path / 'ran').as_posix()}; true"
    hooks = ["core.fsmonitor", "core.pager", "diff.x.textconv", "filter.x.clean", "filter.x.smudge"]
    for hook in [*hooks, "remote.origin.uploadpack"]:
        git("config", hook, command)
    (tmp_path / ".gitattributes").write_text("* diff=x filter=x\n")
    edit(book, "Baoz", "Boaz")
    assert onoma("check", *SINCE).exit_code == 0

    # A partial clone would fetch the missing objects, with the command above.
    git("config", "remote.origin.url", str(tmp_path))
    git("config", "remote.origin.promisor", "true")
    for lost in [path for path in tmp_path.glob(".git/objects/??/*") if path.stat().st_size > 1000]:
        lost.chmod(0o600)
        lost.unlink()
    assert onoma("check", *SINCE).exit_code == 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("root", ["ruth", "."])
def test_a_submodule_is_compared_with_the_commit_that_is_named(git, examples, onoma, tmp_path, root):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    for name in ("names.yaml", "onoma.yaml"):
        (tmp_path / "ruth" / name).rename(tmp_path / root / name)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Draft"]):
        git("-C", "ruth", *arguments)
    commit(git)
    assert findings(onoma("check", *SINCE), "ref") == []
    edit(tmp_path / "ruth/08RUT.usfm", "Orpah", "Boaz")
    git("-C", "ruth", "commit", "-am", "Spoil")
    assert "Boaz" in str(findings(onoma("check", *SINCE), "found"))
    assert "Baoz" not in str(findings(onoma("check", *SINCE), "found"))


def test_a_file_in_git_lfs_is_read_from_its_store(git, examples, onoma, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    book = tmp_path / "ruth/08RUT.usfm"
    text = book.read_bytes()
    digest = hashlib.sha256(text).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(text)}\n"
    book.write_bytes(pointer.encode())
    commit(git)
    book.write_bytes(text)
    assert findings(onoma("check", *SINCE), "ref") == []
    edit(book, "Baoz", "Boaz")
    assert "git lfs fetch" in onoma("check", *SINCE).stderr
    stored = tmp_path / ".git/lfs/objects" / digest[:2] / digest[2:4] / digest
    stored.parent.mkdir(parents=True)
    stored.write_bytes(text)
    assert findings(onoma("check", *SINCE), "ref") == []


def test_behind_another_filter_a_file_is_unchanged_or_refused(git, examples, onoma, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    git("init")
    git("config", "filter.cipher.clean", "base64")
    (tmp_path / ".gitattributes").write_text("*.usfm filter=cipher\n")
    commit(git)
    assert findings(onoma("check", *SINCE), "ref") == []
    edit(tmp_path / "ruth/08RUT.usfm", "Baoz", "Boaz")
    result = onoma("check", *SINCE)
    assert (result.exit_code, 'the git filter "cipher"' in result.stderr) == (2, True)
