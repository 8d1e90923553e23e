"""`onoma score`: the measures of a text, or of several translations side by side."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from onoma.analysis.results.scoring import Row, by_segment, count_texts, grouped, signature, tallying
from onoma.analysis.selection import Selection
from onoma.cli.console import FAILED, print_json, printable, progress, say, shown, tell
from onoma.cli.options import learned_rivals, paths_argument, project_options
from onoma.core.problems import InputError
from onoma.measures.bootstrap import RESAMPLES, SEED, standings
from onoma.measures.scores import comparable_size, measure
from onoma.workspace.settings import Options

Entry = dict[str, Any]

_PARTS: dict[str, Callable[[Row], str]] = {
    "book": lambda row: row.book,
    "chapter": lambda row: f"{row.book} {row.chapter}",
}
_LONGEST_LABEL = 48


@click.command()
@paths_argument
@project_options
@click.option("--by", type=click.Choice([*_PARTS, "segment"]), help="Score each of these parts too.")
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
def score(paths: tuple[Path, ...], options: Options, by: str | None, output: str) -> None:
    """Score the names and the style of a translation.

    Several PATHs with one --source are compared. They are ranked against one table that
    is learned from them all.
    """
    selections = learned_rivals(paths, options, None if paths[1:] else tallying)
    with progress("Scoring") as report:
        texts = count_texts(selections, report)
    drafts = [each.translation.draft(path) for each in selections for path in each.files]
    for remark in dict.fromkeys(remark for draft in drafts for remark in (*draft.notices, *draft.problems)):
        tell(remark)
    if not any(texts):
        raise InputError("nothing to score: no drafted segment has a source.")

    entries = _entries(selections, texts, by)
    signed = f"{signature(selections)}|bootstrap:{RESAMPLES}-{SEED}"
    if output == "json":
        print_json({"version": 1, "signature": signed, "texts": entries})
    else:
        _print(entries, signed)
    if any(draft.problems for draft in drafts):
        click.get_current_context().exit(FAILED)


def _entries(selections: Sequence[Selection], texts: Sequence[Sequence[Row]], by: str | None) -> list[Entry]:
    fewest_words = min(filter(None, map(_words, texts)), default=None)
    entries, paths = [], [shown(selection.path) for selection in selections]
    for selection, rows, standing in zip(selections, texts, standings(by_segment(texts)), strict=True):
        translation, tallies = selection.translation, [row.tally for row in rows]
        entries.append(
            {
                "path": shown(selection.path),
                **vars(measure(tallies, fewest_words)),
                "undrafted": sum(translation.draft(path).undrafted for path in selection.files),
                "content_words": translation.function_words.description,
                "intervals": standing and standing.intervals._asdict(),
                "ranks": standing and standing.ranks,
                "p_values": standing
                and {paths[n]: p for n, p in enumerate(standing.p_values) if p is not None},
                **({"parts": _parts(rows, by)} if by else {}),
            }
        )
    scores = [entry["name_score"] for entry in entries if entry["name_score"] is not None]
    for entry in entries:
        own = entry["name_score"]
        entry["rank"] = None if own is None else 1 + sum(other > own for other in scores)
    return entries


def _words(rows: Sequence[Row]) -> int:
    return sum(len(row.tally.words) for row in rows)


def _parts(rows: Sequence[Row], by: str) -> list[Entry]:
    if by == "segment":
        return [
            {
                "ref": row.passage.segment.ref,
                "file": None if row.passage.segment.verses else row.book,
                **vars(measure([row.tally])),
            }
            for row in rows
        ]
    groups = grouped(rows, _PARTS[by])
    size = comparable_size(map(_words, groups.values()))
    return [
        {"ref": ref, **vars(measure((row.tally for row in group), size))} for ref, group in groups.items()
    ]


def _print(entries: list[Entry], signed: str) -> None:
    ranked = sorted(entries, key=lambda entry: entry["rank"] or len(entries))
    for entry in ranked:
        if "parts" in entry:
            say(click.style(printable(entry["path"]), bold=True))
            files = {part.get("file") for part in entry["parts"]}
            _print_table([_part_cells(part, len(files) > 1) for part in entry["parts"]])
            say()
    _print_table([_text_cells(entry, len(entries) > 1) for entry in ranked])
    say()
    for note in dict.fromkeys(note for entry in ranked for note in _notes(entry, len(entries) > 1)):
        say(printable(note))
    say(f"Signature: {signed}")


def _notes(entry: Entry, compared: bool) -> list[str]:
    units = "letters" if entry["unspaced"] else "words"
    notes = [entry["content_words"]]
    if entry["unspaced"]:
        notes.append("Variety counts letters, since this script puts no spaces between words.")
    if compared and entry["words"]:
        notes.append("Ranks are those that a paired bootstrap does not rule out (p < 0.05).")
        notes.append(f"Variety is compared at {entry['variety_words']:,} {units}.")
    if entry["undrafted"]:
        notes.append(f"{entry['path']}: empty segments left out: {entry['undrafted']:,}.")
    if not entry["segments"]:
        return [f"{entry['path']}: nothing in it could be scored."]
    if not entry["source_names"]:
        notes.append(f"{entry['path']}: no names were found in its source, so it has no name score.")
    return notes


def _text_cells(entry: Entry, ranked: bool) -> dict[str, str]:
    low, high = entry["intervals"]["name_score"] if entry["intervals"] else (None, None)
    return {
        "text": (f"{entry['rank'] or '-':>2}  " if ranked else "") + entry["path"],
        "name score": _fixed(entry["name_score"], 2),
        "95% interval": "-" if low is None else f"{low:.1f}-{high:.1f}",
        **({"ranks": "-".join(map(str, dict.fromkeys(entry["ranks"] or ""))) or "-"} if ranked else {}),
        **_cells(entry),
    }


def _part_cells(part: Entry, with_file: bool) -> dict[str, str]:
    label = f"{part['file']}: {part['ref']}" if with_file else part["ref"]
    misses = (f"{count} {code.split('-')[0]}" for code, count in part["misses"].items() if count)
    return {
        "part": label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 3] + "...",
        "name score": _fixed(part["name_score"], 2),
        **_cells(part),
        "misses": ", ".join(misses),
    }


def _cells(entry: Entry) -> dict[str, str]:
    return {
        "KoBE": _fixed(entry["kobe"], 2),
        "matched": f"{entry['matched']}/{entry['source_names']}",
        "inserted": str(entry["inserted"]),
        "density": _fixed(entry["lexical_density"], 3),
        "variety": _fixed(entry["lexical_variety"], 3),
        "length variety": _fixed(entry["length_variety"], 3),
    }


def _fixed(value: float | None, digits: int) -> str:
    return "-" if value is None else f"{value:.{digits}f}"


def _print_table(rows: list[dict[str, str]]) -> None:
    from rich.cells import cell_len

    if not rows:
        return
    lines = [list(rows[0]), *(list(map(printable, row.values())) for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        cells = (
            cell + padding if heading in ("text", "part", "misses") else padding + cell
            for heading, cell, width in zip(lines[0], line, widths, strict=True)
            for padding in [" " * (width - cell_len(cell))]
        )
        say(click.style("  ".join(cells).rstrip(), dim=number == 0))
