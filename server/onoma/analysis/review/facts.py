"""A review as plain data, the same for the terminal and for an editor."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from onoma.analysis.review.questions import Place, Question, Review, quoted, samples
from onoma.analysis.review.settling import Settlement
from onoma.messages.decisions import FATES, HABITS
from onoma.messages.names import introduced, shown_name
from onoma.scripture.bearers import bearer_of

_BEARERS = 3


def question_facts(review: Review, settlement: Settlement, file: Callable[[Path], str]) -> dict[str, Any]:
    """`file` gives what to call a file."""
    question, concept = settlement.question, settlement.question.profile.concept
    name = shown_name(question.profile)

    def sampled(places: Sequence[Place]) -> list[dict[str, Any]]:
        return [
            {
                "ref": place.passage.segment.ref,
                "file": file(place.path),
                "line": _line(review, place),
                **dict(
                    zip(("before", "word", "after"), quoted(place.passage.segment, place.span), strict=True)
                ),
            }
            for place in samples(places)
        ]

    spellings = [
        {
            "text": spelled.text,
            "uses": len(spelled.places),
            "fate": fate,
            "becomes": becomes,
            "message": FATES[fate].format(becomes=becomes),
            "samples": sampled(spelled.places),
        }
        for spelled, fate, becomes in settlement.rows
    ]
    habit = question.habit and {
        "kind": question.habit,
        "message": HABITS[question.habit].format(name=name, count=len(question.habit_places)),
        "samples": sampled(question.habit_places),
    }
    entry = review.translation.table.decisions.get(question.id)
    return {
        "id": question.id,
        "name": name,
        "lemma": concept.lemma,
        "kind": concept.kind,
        "who": _who(review, question),
        "note": entry and entry.note,
        "rendering": settlement.rendering,
        "spellings": spellings,
        "habit": habit,
    }


def book_facts(review: Review) -> list[dict[str, Any]]:
    return [{"label": b.label, "questions": b.questions, "findings": b.findings} for b in review.books()]


def _line(review: Review, place: Place) -> int:
    return bisect_right(review.line_starts[place.path], place.passage.segment.locate(place.span).start)


def _who(review: Review, question: Question) -> list[str]:
    """The listed bearers whom the translation names most."""
    bundled = review.translation.linker.renderings.bundled
    mentions = (place.mention for each in question.spellings for place in each.places if place.mention)
    names = (each.name._replace(concept=bundled(each.concept)) for each in mentions if each.name)
    bearers = Counter(map(bearer_of, names) if question.profile.concept.lemma else ())
    return [introduced(bearer) for bearer, _ in bearers.most_common() if bearer.description][:_BEARERS]
