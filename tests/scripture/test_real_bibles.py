import pytest

from onoma import formats
from scripture.bibles import original, paired


@pytest.mark.parametrize(
    ("corpus", "ref", "expected"),
    [
        ("eng", "PSA 51:0", "PSA 51:1-2"),
        ("rus", "PSA 50:3", "PSA 51:3"),
        ("rus", "ROM 14:24", "ROM 16:25"),
        ("spa", "NUM 13:2", "NUM 13:1"),
        ("spa", "1CH 21:17", "1CH 21:16"),
        ("ukr", "GEN 3:2", "GEN 3:3"),
        ("zho", "LUK 3:30", "LUK 3:30"),
        ("ind", "JON 1:4", "JON 1:4"),
    ],
)
def test_a_real_book_lines_up(shared, corpus, ref, expected):
    (path,) = (shared / "corpora" / corpus).glob(f"*{ref[:3]}*")
    segments = formats.read(path.name, path.read_text(encoding="utf-8-sig")).segments
    passages, notices = paired(segments)
    assert passages[ref].original == original(expected)
    assert notices == []
