"""The measures against the data of the papers that define them."""

import csv
import gzip
import json
from collections import defaultdict

import pytest

from onoma.core.model import Passage
from onoma.core.segments import Segment
from onoma.lexicon.links import Links
from onoma.measures.function_words import choose_function_words, folded_words
from onoma.measures.scores import measure, score_names
from onoma.measures.tally import clipped, tally
from onoma.workspace.snapshot import Snapshot

REFERENCES = {"wmt": 0.196, "ar": 0.204, "wmtp": 0.301, "arp": 0.290}


def lines(path):
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def test_kobe_on_its_authors_annotations(shared):
    entities = defaultdict(dict)
    with gzip.open(shared / "wmt19/kobe-ru-en.jsonl.gz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            entities[row["system"]][row["line"]] = [entity[0] for entity in row["entities"]]
    expected = list(csv.DictReader(lines(shared / "wmt19/kobe-ru-en.expected.tsv"), dialect="excel-tab"))
    assert len(expected) == 8
    for row in expected:
        scores = score_names(clipped(ids, entities[row["system"]][n]) for n, ids in entities["ref"].items())
        figures = (
            scores.source_names,
            scores.target_names,
            scores.matched,
            scores.penalty,
            round(scores.kobe, 2),
        )
        assert figures == tuple(
            float(row[key]) for key in ("ref_entities", "cand_entities", "matches", "ECP", "score")
        )


@pytest.mark.parametrize(("name", "length_variety"), REFERENCES.items())
def test_the_references(shared, name, length_variety):
    folder = shared / "wmt19/en-de"
    pairs = zip(lines(folder / f"references/{name}.txt"), lines(folder / "source.en.txt"), strict=True)
    passages = [Passage(Segment("", text, 0, 0), (), (Segment("", source, 0, 0),)) for text, source in pairs]
    for language in ("de", "unlisted"):
        german = choose_function_words(None, language, lambda: [each.segment.text for each in passages])
        scores = measure(tally(passage, Links((), ()), german) for passage in passages)
        assert round(scores.length_variety, 3) == length_variety
        assert 0.46 < scores.lexical_density < 0.56


@pytest.mark.parametrize(("language", "error"), [("de", 0.02), ("unlisted", 0.02)])
def test_density_against_a_tagger(shared, language, error):
    tags = json.loads(gzip.decompress((shared / "wmt19/en-de/references-pos-tags.json.gz").read_bytes()))
    for name in REFERENCES:
        tagged = [(word, tag) for line in tags[name] for word, tag in line if folded_words(word)]
        function_words = choose_function_words(None, language, [word for word, _ in tagged].copy)
        ours = [folded_words(word)[0] not in function_words for word, _ in tagged]
        theirs = [tag in ("NOUN", "PROPN", "VERB", "ADJ", "ADV") for _, tag in tagged]
        assert abs(sum(ours) - sum(theirs)) / len(tagged) < error
        assert sum(a == b for a, b in zip(ours, theirs, strict=True)) / len(tagged) > 0.88


def test_english_john_has_the_density_that_a_tagger_gives(shared):
    path = shared / "corpora/eng/44JHNBSB.usfm"
    english = choose_function_words(None, "en", tuple)
    segments = Snapshot(path.parent).documents.read(path).document.segments
    scores = measure(tally(Passage(segment, ()), Links((), ()), english) for segment in segments)
    assert 0.40 < scores.lexical_density < 0.50
