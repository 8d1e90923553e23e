"""What a decision or new learning replaces is freed at once. In a cycle it would pile up, by the gigabyte."""

import gc
import shutil
from dataclasses import replace

import pytest

from onoma.analysis.learning import learn
from onoma.analysis.review.facts import question_facts
from onoma.analysis.review.questions import Review
from onoma.analysis.review.settling import Answer, Settlement
from onoma.analysis.translation import translations_of
from onoma.workspace.snapshot import Snapshot


@pytest.fixture
def garbage():
    """Gives the classes of ours whose objects only a collection would free."""

    def collect():
        gc.collect()
        return {type(each) for each in gc.garbage if str(type(each).__module__).startswith("onoma.")}

    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    yield collect
    gc.set_debug(0)
    gc.garbage.clear()


@pytest.mark.parametrize("example", ["ruth", "ruth-from-english", "po", "lines"])
def test_no_cycle_outlasts_a_decision_or_new_learning(example, examples, tmp_path, garbage):
    root = shutil.copytree(examples / example, tmp_path / example)
    translation = translations_of(Snapshot(root))[0]
    path = translation.files[0]
    text, table = translation.snapshot.text(path), translation.snapshot.text(root / "names.yaml")
    for change in (
        (path, text),
        (root / "names.yaml", f"{table}  Zed: {{}}\n"),
        (path, text.replace("oa", "ao", 2)),
    ):
        translation = learn(replace(translation, snapshot=translation.snapshot.with_text(*change)))
        assert not translation.mistakes
        review = Review(translation)
        for question in review.questions:
            settlement = Settlement(review, question, Answer())
            assert question_facts(review, settlement, str) and settlement.decisions
    del translation, review
    assert not garbage()
