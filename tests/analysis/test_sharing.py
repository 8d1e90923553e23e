"""Work that several processes share gives what one process would."""

import os
import sys
from functools import partial

import pytest

from drafts import po
from made_up import LANGUAGES, change, usfm, verses
from onoma.analysis import parallel, stretches
from onoma.analysis.learning import learn
from onoma.analysis.translation import translations_of
from onoma.workspace.snapshot import Snapshot

pytestmark = pytest.mark.skipif(
    sys.platform == "win32",
    reason="Under Wine, Python's pool hangs if it is ended as soon as it has its jobs.",
)

TABLE = """version: 1
concepts:
  gate: {source: [gate], rendering: portón}
  john: {source: [John], rendering: Juan}
"""
PAIRS = [
    (f"They saw John at gate {n}.", f"Vieron a {'Juan' if n % 7 else 'Juna'} en la puerta {n}.")
    for n in range(60)
]


@pytest.fixture(params=["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def share(request, monkeypatch):
    def start():
        monkeypatch.setattr(parallel, "_BYTES_WORTH_A_POOL", {request.param: 0})
        monkeypatch.setattr(parallel, "_start_method", lambda: request.param)
        monkeypatch.setattr(parallel, "_cores", lambda: 2)

    return start


@pytest.fixture
def pool_first(monkeypatch):
    """A small job would otherwise be done here before another process has started."""
    monkeypatch.setattr(stretches, "_LENGTH", 7)
    monkeypatch.setattr(stretches, "shared", partial(_waiting_for_the_pool, there := []))
    return there


def _waiting_for_the_pool(there, job, items, size):
    with parallel._pool(job, 1) as pool:
        there += [pool.submit(parallel._work, item).result() for item in items[::2]]
    yield from zip(items[::2], there, strict=True)
    yield from ((item, None) for item in items[1::2])


def learned(root):
    [translation] = translations_of(Snapshot(root))
    return learn(translation)


def results(translation):
    return [translation.check(path)[1:3] for path in translation.files]


def test_each_item_comes_once_with_its_result_or_none(share):
    share()
    came = list(parallel.shared(abs, range(-40, 0), 1))
    assert sorted(item for item, _ in came) == list(range(-40, 0))
    assert all(result in (None, -item) for item, result in came)


@pytest.mark.parametrize("job", [os._exit, chr], ids=["the process dies", "the job raises"])
def test_what_fails_elsewhere_is_left_to_the_caller(share, job):
    share()
    assert dict(parallel.shared(job, range(-9, 0), 1)) == dict.fromkeys(range(-9, 0))


def test_shared_work_is_not_shared_again(share):
    share()
    assert not next(parallel.may_share(1) for _ in parallel.shared(abs, range(500), 1))
    assert parallel.may_share(1)


def test_messages_are_checked_in_stretches_and_a_habit_is_still_asked_once(write, share, pool_first):
    root = write({"es.po": po("es", *PAIRS), "names.yaml": TABLE})
    alone, translation = results(learned(root)), learned(root)
    share()
    stretches.check_ahead(translation, translation.files)
    assert all(pool_first) and len(pool_first) == 5
    assert results(translation) == alone
    assert [each.severity for each in alone[0][0] if each.concept == "gate"].count("warning") == 1


def test_a_verse_at_the_edge_of_a_stretch_has_its_neighbours(write, share, pool_first):
    inflect, written = LANGUAGES["suffixes"]
    draft = verses("ACT", inflect)
    for ref in [ref for ref, text in draft.items() if "Barnabas" in text][::2]:
        change(draft, ref, "Barnabas", "")
    root = write({"acts.usfm": usfm(draft, written)})
    alone, translation = results(learned(root)), learned(root)
    share()
    stretches.check_ahead(translation, translation.files)
    assert pool_first and all(pool_first)
    assert results(translation) == alone


def test_a_table_that_changes_meanwhile_is_not_mixed_in(write, share, pool_first):
    root = write({"es.po": po("es", *PAIRS), "names.yaml": TABLE})
    alone, translation = results(learned(root)), learned(root)
    share()
    write({"names.yaml": TABLE.replace("Juan", "Johan")})
    stretches.check_ahead(translation, translation.files)
    assert results(translation) == alone


def test_words_are_counted_beside_learning_from_the_text_that_it_has(write, share, cache_dir, monkeypatch):
    root = write({"es.po": po("es", *PAIRS)})
    alone = learned(root).learned
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / "shared"))
    share()
    assert learned(root).learned == alone
    [translation] = translations_of(Snapshot(root))
    translation.snapshot.text(root / "es.po")
    write({"es.po": po("es", *PAIRS[:9])})
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / "edited"))
    assert learn(translation).learned == alone


@pytest.mark.parametrize("command", ["check --format json", "names", "score", "report -o -"])
def test_many_languages_are_shared_out(onoma, write, share, cache_dir, monkeypatch, command):
    write({f"{code}.po": po(code, *PAIRS) for code in ("es", "ca", "gl", "pt", "it")})
    alone = onoma(*command.split()).output
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / "shared"))
    share()
    assert onoma(*command.split()).output == alone
