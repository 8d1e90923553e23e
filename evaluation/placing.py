"""How often the place offered for a missing name is right: `python -m evaluation.placing FOLDER...`

One name is dropped from every twentieth verse that has one. In one run the punctuation closes up, as when a
name was never typed. In the other, a name before a mark leaves its space behind, as when it was deleted.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from onoma.analysis.learning import learn
from onoma.analysis.translation import Result, translations_of
from onoma.core.text import word_spans
from onoma.link.gaps import Gaps
from onoma.link.linker import Linker
from onoma.workspace.snapshot import Snapshot

_EVERY = 20


def outcomes(linker: Linker, result: Result, closes_up: bool) -> Iterator[str]:
    chance = random.Random(result.draft.path.name)
    passages, links = list(result.draft.passages), list(result.links)
    named = [index for index, each in enumerate(links) if any(mention.name for mention in each.mentions)]
    dropped = []
    for index in chance.sample(named, len(named) // _EVERY):
        mention = chance.choice([each for each in links[index].mentions if each.name])
        segment = passages[index].segment
        words = [
            w for w in word_spans(segment.text) if w.start < mention.span.end and mention.span.start < w.end
        ]
        before, after = segment.text[: words[0].start], segment.text[words[-1].end :]
        if after.startswith(" ") and not before[-1:].isalnum():
            after = after[1:]
        elif closes_up:
            before = before.removesuffix(" ")
        passages[index] = passages[index]._replace(segment=segment._replace(text=before + after, offsets=()))
        links[index] = linker.link(passages[index])
        dropped += [(index, name, before) for name in links[index].absent if name == mention.name]
    gaps = Gaps(passages, links)
    for index, name, before in dropped:
        text = passages[index].segment.text
        place = gaps.place(text, links[index].mentions, name)
        yield "none" if place is None else "right" if text[:place].rstrip() == before.rstrip() else "wrong"


def show(label: str, runs: list[Counter[str]]) -> None:
    offered = [max(run["right"] + run["wrong"], 1) for run in runs]
    figures = (f"{n / run.total():8.0%}{run['right'] / n:8.0%}" for run, n in zip(runs, offered, strict=True))
    print(f"{label:12}{runs[0].total():8}", *figures, flush=True)


def main() -> None:
    print(
        f"{'':20} {'closed up':>16} {'space left':>16}\n{'dropped':>20}", *[f"{'offered':>8}{'right':>8}"] * 2
    )
    totals = [Counter[str](), Counter[str]()]
    for folder in map(Path, sys.argv[1:]):
        [translation] = map(learn, translations_of(Snapshot(folder)))
        results = list(map(translation.check, translation.files))
        runs = [
            Counter(each for result in results for each in outcomes(translation.linker, result, closes_up))
            for closes_up in (True, False)
        ]
        totals = [total + run for total, run in zip(totals, runs, strict=True)]
        show(folder.name, runs)
    show("all", totals)


if __name__ == "__main__":
    main()
