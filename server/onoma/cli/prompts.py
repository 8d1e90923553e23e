"""One question of a review, asked in a terminal. Answers may also come from a pipe, one a line."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from onoma.analysis.deciding.taking_back import parts_of
from onoma.analysis.review.facts import question_facts
from onoma.analysis.review.fates import Fate, Mark
from onoma.analysis.review.questions import Question, Review, quoted
from onoma.analysis.review.settling import Answer, Settlement
from onoma.cli.console import printable, say, shown, tell
from onoma.core.problems import InputError
from onoma.messages.decisions import LEFT, MADE
from onoma.messages.language import tr
from onoma.messages.names import kind_name, shown_name

_MARKS = {"r": Mark.RIGHT, "w": Mark.OTHER, "c": Mark.CORRECT}
# In characters, on each side of a change.
_CONTEXT = 30


class Stop(Exception):
    """The user has quit, or the answers have run out."""


def ask(review: Review, question: Question) -> Settlement | None:
    """None if the user skips it."""
    answer = Answer()
    settlement = Settlement(review, question, answer)
    question = settlement.question
    _show(question_facts(review, settlement, shown), answer, with_samples=True)
    while True:
        say(click.style(_keys(question), dim=True))
        key, _, rest = _read("> ").partition(" ")
        if key == "s":
            return None
        if key in ("", "x"):
            final = Settlement(review, question, answer._replace(ignore=True)) if key else settlement
            show_changes(final)
            if _read(tr("Write this? Enter: yes   n: go back") + "\n> ").lower() in ("", "y"):
                return final
            continue
        try:
            settlement = Settlement(
                review, question, changed := _changed(question, answer, key, rest.strip())
            )
        except InputError as error:
            tell(error.problem)
            continue
        _show(question_facts(review, settlement, shown), answer := changed, with_samples=False)


def show_changes(settlement: Settlement) -> None:
    """All that will be written, and what will not."""
    concept, name = settlement.question.profile.concept, shown_name(settlement.question.profile)
    say("\n" + click.style(printable(f"{name} ({concept.id})"), bold=True))
    for made in dict.fromkeys(made for decision in settlement.decisions for made in parts_of(decision)):
        say(printable("  " + MADE[made.act].format(name=name, value=made.value)))
    for use, new, *_ in settlement.changes:
        before, old, after = map(printable, quoted(use.segment, use.span, _CONTEXT))
        change = f"[{click.style(old, fg='red')} → {click.style(printable(new), fg='green')}]"
        say(f"  {printable(use.segment.ref)}: {before}{change}{after}")
    for left in settlement.left:
        say(printable(f"  {left.ref}: {LEFT[left.doubt.name].format(word=left.word)}"))


def _keys(question: Question) -> str:
    lines = [
        tr("Enter: preview   2: make spelling 2 the rendering   t TEXT: type another rendering"),
        tr("r 2: it is also right   w 2: it is another word   c 2: correct it"),
        tr("n TEXT: add a note   x: stop checking this name   s: skip   q: quit"),
    ]
    if question.habit:
        lines.append(tr("k: keep this habit   e: report every place"))
    return "\n".join(lines)


def _changed(question: Question, answer: Answer, key: str, rest: str) -> Answer:
    if key.isdecimal():
        return answer._replace(rendering=_spelling(question, key))
    if key in _MARKS and rest:
        marks = {_spelling(question, number): _MARKS[key] for number in rest.split()}
        return answer._replace(marks={**answer.marks, **marks})
    if key == "t" and rest:
        return answer._replace(rendering=rest)
    if key == "n":
        return answer._replace(note=rest)
    if key in ("k", "e") and question.habit:
        return answer._replace(strict=key == "e")
    raise InputError(tr("That is not one of the answers."))


def _spelling(question: Question, number: str) -> str:
    numbered = {str(at): each.text for at, each in enumerate(question.spellings, 1)}
    if number not in numbered:
        raise InputError(tr("There is no spelling with the number {number}.", number=number))
    return numbered[number]


def _read(prompt: str) -> str:
    click.echo(prompt, nl=False)
    line = sys.stdin.readline()
    if not sys.stdin.isatty():
        say(printable(line.strip()))
    if not line or line.strip() == "q":
        raise Stop
    return line.strip()


def _show(facts: dict[str, Any], answer: Answer, with_samples: bool) -> None:
    title = " · ".join(
        dict.fromkeys(filter(None, (facts["name"], facts["lemma"], kind_name(facts["kind"]), facts["id"])))
    )
    say(click.style(printable(title), bold=True))
    for line in facts["who"] if with_samples else ():
        say(printable(line))
    if note := answer.note or facts["note"]:
        say(printable(MADE["note"].format(name=facts["name"], value=note)))
    if facts["rendering"]:
        say(printable(tr("The rendering will be “{rendering}”.", rendering=facts["rendering"])))
    for number, row in enumerate(facts["spellings"], 1):
        word = click.style(printable(row["text"]), bold=row["fate"] != Fate.FORM)
        say(f"{number:>3}  {word} ({row['uses']})  {printable(row['message']) if facts['rendering'] else ''}")
        _quote(row["samples"][: 1 if row["fate"] == Fate.FORM else None] if with_samples else ())
    if habit := facts["habit"]:
        say(printable(habit["message"]))
        _quote(habit["samples"] if with_samples else ())
        say(printable(MADE["strict" if answer.strict else "lenient"].format(name=facts["name"])))


def _quote(samples: Sequence[dict[str, Any]]) -> None:
    for sample in samples:
        ref, before, word, after = (printable(sample[key]) for key in ("ref", "before", "word", "after"))
        say(f"       {ref}: {before}{click.style(word, underline=True)}{after}")
