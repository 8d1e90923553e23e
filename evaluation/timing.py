"""The `time` command: the figures of docs/performance.md."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import click
import regex
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from evaluation.bible import books_in
from evaluation.folders import bibles_in
from evaluation.program import check_command, environment, program_option
from evaluation.tables import markdown

_WORD = regex.compile(r"\p{Han}|[\p{L}\p{M}]+")
_VERSE_LINE = regex.compile(r"\\v \d+ .*\w")
_KEYSTROKES = 100
_PATIENCE_SECONDS = 120
_IDLE_SERVER = "from pygls.lsp.server import LanguageServer; LanguageServer('idle', '0').start_io()"
_ROWS = (
    "first check, with learning",
    "check after an edit to the first book",
    "check with nothing changed",
    "start of the server to the first book's diagnostics",
    "keystroke to diagnostics, 95th percentile",
)


class Timing(NamedTuple):
    seconds: float
    # The seconds that a simple job of a like kind took on the same machine at the same time.
    yardstick: float


class Run(NamedTuple):
    # In the order of `_ROWS`.
    timings: list[Timing]
    megabytes: float


def time_once(bible: Path, program: Sequence[str]) -> Run:
    """On a copy of the folder, with its table and settings if it has any."""
    with TemporaryDirectory() as scratch:
        copy, cache = Path(scratch, "bible"), Path(scratch, "cache")
        shutil.copytree(bible, copy, copy_function=shutil.copyfile)
        books = books_in(copy)
        texts = [book.read_text(encoding="utf-8-sig") for book in books]
        book, text = next(each for each in zip(books, texts, strict=True) if _VERSE_LINE.search(each[1]))
        cold, megabytes = _check(copy, cache, program)
        edited_text = _VERSE_LINE.sub(r"\g<0>a", text, count=1)
        book.write_text(edited_text, encoding="utf-8")
        edited, _ = _check(copy, cache, program)
        warm, _ = _check(copy, cache, program)
        start, keystroke = asyncio.run(_type_in(book, edited_text, copy, cache, program))
        scan = _scan(texts)
        timings = [Timing(seconds, scan) for seconds in (cold, edited, warm)]
        timings += [Timing(start, asyncio.run(_idle_start(copy))), Timing(keystroke, _scan([text]))]
    return Run(timings, megabytes)


def _check(folder: Path, cache: Path, program: Sequence[str]) -> tuple[float, float]:
    """The seconds that it takes, and the peak memory of its largest process."""
    began = perf_counter()
    process = subprocess.Popen(
        check_command(program),
        cwd=folder,
        env=environment(cache),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise click.ClickException("The check failed. Run `onoma check` on this Bible to see why.")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _scan(texts: list[str]) -> float:
    """One pass that lists the words: the best of three."""
    passes = []
    for _ in range(3):
        began = perf_counter()
        for text in texts:
            _WORD.findall(text)
        passes.append(perf_counter() - began)
    return min(passes)


async def _idle_start(folder: Path) -> float:
    client = LanguageClient("evaluation", "1")
    began = perf_counter()
    await client.start_io(sys.executable, "-c", _IDLE_SERVER)
    await _initialize(client, folder)
    seconds = perf_counter() - began
    await _stop(client)
    return seconds


async def _type_in(
    book: Path, text: str, folder: Path, cache: Path, program: Sequence[str]
) -> tuple[float, float]:
    """The seconds to the book's first diagnostics, and the 95th percentile of those after a keystroke."""
    client, uri = LanguageClient("evaluation", "1"), book.as_uri()
    versions: asyncio.Queue[int | None] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def published(params: types.PublishDiagnosticsParams) -> None:
        if params.uri == uri:
            versions.put_nowait(params.version)

    async def diagnostics_of(version: int) -> None:
        while await asyncio.wait_for(versions.get(), _PATIENCE_SECONDS) != version:
            pass

    began = perf_counter()
    await client.start_io(*program, "serve", env=environment(cache))
    try:
        await _initialize(client, folder)
        client.initialized(types.InitializedParams())
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "usfm", 0, text))
        )
        await diagnostics_of(0)
        start = perf_counter() - began
        delays = []
        for version, place in enumerate(_ends_of_verses(text), 1):
            change = types.TextDocumentContentChangePartial(types.Range(place, place), "a")
            document = types.VersionedTextDocumentIdentifier(version, uri)
            began = perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
            await diagnostics_of(version)
            delays.append(perf_counter() - began)
    finally:
        await _stop(client)
    return start, quantiles(delays, n=20, method="inclusive")[-1] if delays[1:] else delays[0]


def _ends_of_verses(text: str) -> list[types.Position]:
    """Spread over the book."""
    ends = [
        types.Position(number, len(line.encode("utf-16-le")) // 2)
        for number, line in enumerate(text.split("\n"))
        if _VERSE_LINE.search(line)
    ]
    return ends[:: max(1, len(ends) // _KEYSTROKES)][:_KEYSTROKES]


async def _initialize(client: LanguageClient, folder: Path) -> None:
    diagnostics = types.PublishDiagnosticsClientCapabilities(version_support=True)
    capabilities = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(publish_diagnostics=diagnostics)
    )
    await client.initialize_async(types.InitializeParams(capabilities, root_uri=folder.as_uri()))


async def _stop(client: LanguageClient) -> None:
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]


def _column(runs: list[Run]) -> list[str]:
    cells = []
    for timings in zip(*(run.timings for run in runs), strict=True):
        seconds = median(timing.seconds for timing in timings)
        ratio = median(timing.seconds / timing.yardstick for timing in timings)
        cells.append(
            f"{seconds:.2f} s ({ratio:.1f})" if seconds >= 0.1 else f"{1000 * seconds:.0f} ms ({ratio:.1f})"
        )
    return [*cells, f"{median(run.megabytes for run in runs):.0f} MB"]


@click.command("time")
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--runs", type=click.IntRange(1), default=5, show_default=True, help="Each figure is their median."
)
@program_option
def time_command(folders: tuple[Path, ...], runs: int, program: Sequence[str]) -> None:
    """Time checks, the server's start and keystrokes. Each of FOLDERS is a Bible or holds some."""
    if not hasattr(os, "wait4"):
        raise click.UsageError("Timing needs Linux or macOS, to read a process's peak memory.")
    bibles = [bible for folder in folders for bible in bibles_in(folder)]
    columns = [_column([time_once(bible, program) for _ in range(runs)]) for bible in bibles]
    rows = zip((*_ROWS, "peak memory of the first check"), *columns, strict=True)
    click.echo(markdown(["", *(bible.resolve().name for bible in bibles)], rows), nl=False)
