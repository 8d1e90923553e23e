import shutil

import pytest

from drafts import LACKING, PETER_TABLE, RUTH_TABLE, findings, po, ruth
from onoma.analysis.learning import learn
from onoma.analysis.translation import translation_of
from onoma.core.model import Role
from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Snapshot

JSON = ("--format", "json")


def draft_of(path, source):
    translation = translation_of(Snapshot(path.parent, Options(source=source)), path)
    translation = learn(translation)
    return translation.draft(path)


def required(passage):
    return [(name.concept, name.word) for name in passage.names if name.role is Role.REQUIRED]


def test_a_files_own_source_side_comes_first(write, onoma):
    write(
        {"t/names.yaml": PETER_TABLE, "t/es.po": po("es", ("Ask Peter", "Pregunta")), "en.txt": "Ask John\n"}
    )
    assert findings(onoma("check", "t", "--source", "en.txt", *JSON), "concept") == [("peter",)]


def test_a_source_folder_pairs_files_of_lines_by_name(write, onoma):
    write({"es/names.yaml": PETER_TABLE, "es/a/one.es.txt": "Vino.\n", "es/b/one.es.txt": "Vino.\n"})
    write(
        {
            "en/a/one.en.txt": "Then Peter came.\n",
            "en/b/one.en.txt": "Then John came.\n",
            "es/plan.txt": "x\n",
        }
    )
    result = onoma("check", "es", "--source", "en", *JSON)
    assert findings(result, "path", "concept") == [("es/a/one.es.txt", "peter"), ("es/b/one.es.txt", "john")]
    assert result.exit_code == 1


def test_a_parallel_corpus_named_by_language(write, onoma):
    write({"names.yaml": PETER_TABLE, "story.en": "Then Peter came.\n", "story.es": "Vino.\n"})
    assert findings(onoma("check", "--source", "story.en", *JSON), "path") == [("story.es",)]


@pytest.mark.parametrize(("draft", "source"), [("Vino Pedro.", "\n\n"), ("Vino Pedro.\r\n\r\n\r\n", "")])
def test_blank_lines_at_the_end_are_no_difference(write, onoma, draft, source):
    write({"names.yaml": PETER_TABLE, "draft.txt": draft, "en.txt": "Then Peter came." + source})
    result = onoma("check", "draft.txt", "--source", "en.txt")
    assert (result.exit_code, result.output) == (0, "No warnings in 1 segment of 1 file.\n")


@pytest.mark.parametrize("lost", [0, 7, 19])
def test_unequal_files_get_one_problem_where_they_part(write, lost):
    lengths = [(7 * number) % 11 + 1 for number in range(20)]
    lines = ["palabra " * length for number, length in enumerate(lengths) if number != lost]
    folder = write(
        {"en.txt": "".join("word " * length + "\n" for length in lengths), "t.txt": "\n".join(lines)}
    )
    draft = draft_of(folder / "t.txt", folder / "en.txt")
    [problem] = draft.problems
    assert "19 lines" in problem.message
    assert "has 20" in problem.message
    assert (problem.line, len(draft.passages)) == (min(lost + 1, 19), lost)


def test_check_refuses_unequal_files(write, onoma):
    write(
        {
            "names.yaml": PETER_TABLE,
            "draft.txt": "Vino.\n",
            "en.txt": "Then Peter came.\nHe left again soon.\n",
        }
    )
    result = onoma("check", "draft.txt", "--source", "en.txt", *JSON)
    assert (result.exit_code, findings(result, "code")) == (2, [])


def test_the_names_of_a_source_translation_keep_their_bundled_ids(write, examples):
    book = write({"RUT.usfm": "\\id RUT\n\\c 1\n\\v 4-5 Se casaron.\n"}) / "RUT.usfm"
    draft = draft_of(book, examples / "ruth")
    [passage] = draft.passages
    assert {("H7327", "Ruth"), ("H4248", "Mahlon"), ("H3630", "Chilion")} <= set(required(passage))
    assert all(passage.source[n.part].text[slice(*n.span)] == n.word for n in passage.names if n.span)
    assert draft.source_path(passage) == examples / "ruth/08RUT.usfm"


def test_a_name_that_the_source_translation_lacks_is_optional(write, examples):
    book = write({"RUT.usfm": "\\id RUT\n\\c 1\n\\v 14 Lloraron.\n"}) / "RUT.usfm"
    [passage] = draft_of(book, examples / "ruth").passages
    assert required(passage) == [("H7327", "Ruth")]
    assert "H6204" in [name.concept for name in passage.names]


@pytest.mark.parametrize("concept", ["ruth", "H7327"])
def test_a_tables_source_form_replaces_the_learned_name(write, examples, concept):
    table = f"concepts:\n  {concept}: {{source: [Ruth], rendering: Rut}}\n"
    book = write({"names.yaml": table, "RUT.usfm": "\\id RUT\n\\c 1\n\\v 16 Rut respondió.\n"}) / "RUT.usfm"
    [passage] = draft_of(book, examples / "ruth").passages
    assert required(passage) == [(concept, "Ruth")]


def test_source_and_translation_may_be_numbered_differently(write):
    folder = write(
        {"en/MAL.usfm": "\\id MAL\n\\c 4\n\\v 5 I will send you Elijah before the day of Yahweh.\n"}
    )
    write({"es/MAL.usfm": "\\id MAL\n\\c 3\n\\v 23 Les enviaré a Elías antes del día de Yahvé.\n"})
    [passage] = draft_of(folder / "es/MAL.usfm", folder / "en").passages
    assert [verse.ref for verse in passage.source] == ["MAL 4:5"]


def test_a_book_that_the_source_lacks_falls_back_on_the_bundled_index(write, onoma):
    write(
        {
            "es/names.yaml": RUTH_TABLE,
            "es/RUT.usfm": ruth(LACKING),
            "en/GEN.usfm": "\\id GEN\n\\c 1\n\\v 1 A.\n",
        }
    )
    result = onoma("check", "es", "--source", "en", *JSON)
    assert findings(result, "concept") == [("H458",)]
    assert "The source has no RUT" in result.stderr


def test_verses_that_the_source_lacks_get_one_notice(write, examples):
    book = write({"RUT.usfm": ruth() + "\\c 3\n\\v 1 Uno.\n\\v 2 Dos.\n"}) / "RUT.usfm"
    draft = draft_of(book, examples / "ruth")
    assert len(draft.passages) == 1
    [notice] = draft.notices
    assert "RUT 3:1 and 1 more" in notice.message


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"t/a.usfm": ruth(), "s": "Hello\n"}, "has no verses"),
        ({"t/a.usfm": ruth(), "s/RUT.usfm": bytes(range(256)) * 9}, "binary"),
        ({"t/a.txt": "Hola\n", "s/RUT.usfm": ruth()}, "no verse references"),
    ],
)
def test_a_source_that_cannot_serve_is_refused(write, onoma, files, cause):
    write(files)
    result = onoma("check", next(iter(files)), "--source", "s")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_hebrew_source_gives_each_name_its_word(write, shared):
    book = write({"RUT.usfm": ruth()}) / "RUT.usfm"
    [passage] = draft_of(book, shared / "samples/tagged-source").passages
    assert [concept for concept, word in required(passage) if word] == ["H458", "H5281"]


def test_spanish_ruth_checks_quietly_against_the_english(shared, tmp_path, onoma):
    for language in ("spa", "eng"):
        (tmp_path / language).mkdir()
        shutil.copy(next((shared / "corpora" / language).glob("08RUT*")), tmp_path / language)
    assert len(findings(onoma("check", "spa", "--source", "eng", *JSON), "ref")) <= 3


def test_a_segment_with_too_many_names_is_refused_and_the_rest_are_checked(write, onoma):
    source = "Peter and " * 201 + "\nThen John came.\n"
    write({"names.yaml": PETER_TABLE, "draft.txt": "Nadie.\nVino.\n", "en.txt": source})
    result = onoma("check", "draft.txt", "--source", "en.txt", *JSON)
    assert "draft.txt:1: Not checked: the source of this segment has 201 names" in result.stderr
    assert (result.exit_code, findings(result, "concept")) == (2, [("john",)])


def test_refused_segments_past_the_first_are_counted(write, onoma):
    write(
        {"names.yaml": PETER_TABLE, "draft.txt": "Nadie.\n" * 25, "en.txt": ("Peter and " * 201 + "\n") * 25}
    )
    assert "draft.txt:21: 5 more from here on." in onoma("check", "draft.txt", "--source", "en.txt").stderr


def test_added_names_past_the_limit_are_not_listed(write, onoma):
    write({"names.yaml": PETER_TABLE, "draft.txt": "Juan y " * 5000, "en.txt": "Nobody came."})
    result = onoma("check", "draft.txt", "--source", "en.txt", *JSON)
    assert findings(result, "code") == [("inserted-name",)] * 200


def test_a_bundled_id_in_the_table_is_found_in_lines(write, onoma):
    write({"names.yaml": RUTH_TABLE, "draft.txt": "Murió.\n", "en.txt": "Elimelech died.\n"})
    result = onoma("check", "draft.txt", "--source", "en.txt", *JSON)
    assert findings(result, "concept", "expected") == [("H458", "Elimelec")]
