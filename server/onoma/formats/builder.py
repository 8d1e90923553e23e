"""Putting a segment's text together from stretches of a file, with the map that leads back."""

import re
from collections.abc import Callable, Iterable

from onoma.core.limits import MAX_FILE_PROBLEMS, MAX_SEGMENT_LENGTH
from onoma.core.problems import InputError, Problem
from onoma.core.text import count_line_ends

# A message and the offset in the file that it is about.
Remark = tuple[int, str]

BLANKS = " \t\r\n"
_SPACED_WORDS = re.compile(r"[^ \t\r\n]+(?: [^ \t\r\n]+)*")
TOO_LONG = f"A verse, line or message here is longer than the limit of {MAX_SEGMENT_LENGTH:,} characters."


class TextBuilder:
    """Collects the text and the `offsets` of a segment that starts at `origin` in the file."""

    __slots__ = ("_gap", "_parts", "length", "offsets", "origin")

    def __init__(self, origin: int) -> None:
        self.origin = origin
        self.offsets: list[int] = []
        self.length = 0
        self._parts: list[str] = []
        self._gap: tuple[int, int] | None = None

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(self, text: str, start: int, end: int) -> None:
        """Add text that the file spells letter by letter, or one character that it spells in any way."""
        origin = self.origin
        if self._gap:
            self._parts.append(" ")
            self.offsets += self.length, self._gap[0] - origin, self._gap[1] - origin
            self.length += 1
            self._gap = None
        self._parts.append(text)
        self.offsets += self.length, start - origin, end - origin
        self.length += len(text)

    def add_space(self, start: int, end: int) -> None:
        """Add one space, provided that words come before and after it."""
        if self.length and not self._gap:
            self._gap = start, end

    def add_words(self, text: str, start: int) -> None:
        """Add text as it stands in the file, but with each run of white space as one space."""
        words = text.rstrip(BLANKS)
        end = start + len(words)
        if "\n" in words or "  " in words or "\r" in words or "\t" in words or words[:1] == " ":
            done = start
            for run in _SPACED_WORDS.finditer(words):
                if self.length > MAX_SEGMENT_LENGTH:
                    return
                if run.start():
                    self.add_space(done, start + run.start())
                done = start + run.end()
                self.add(run[0], start + run.start(), done)
        elif words:
            self.add(words, start, end)
        if len(words) < len(text) and self.length and not self._gap:
            self._gap = end, start + len(text)

    def add_escaped(
        self, text: str, start: int, escapes: re.Pattern[str], letter_for: Callable[[re.Match[str]], str]
    ) -> None:
        """As `add_words`, with one letter in the place of each escape that stands for one."""
        done = 0
        for escape in escapes.finditer(text):
            if self.length > MAX_SEGMENT_LENGTH:
                return
            if len(letter := letter_for(escape)) == 1:
                self.add_words(text[done : escape.start()], start + done)
                done = escape.end()
                if letter in BLANKS:
                    self.add_space(start + escape.start(), start + done)
                else:
                    self.add(letter, start + escape.start(), start + done)
        self.add_words(text[done:], start + done)


def refusal(text: str, offset: int, message: str) -> InputError:
    return InputError(message, line=1 + count_line_ends(text, 0, offset))


def with_lines(text: str, remarks: Iterable[Remark]) -> tuple[Problem, ...]:
    """The first remarks as problems, and a count of the rest."""
    ordered = sorted(remarks)
    if (rest := len(ordered) - MAX_FILE_PROBLEMS) > 1:
        ordered[MAX_FILE_PROBLEMS:] = [(ordered[MAX_FILE_PROBLEMS][0], f"{rest:,} more from here on.")]
    problems = []
    line, counted = 1, 0
    for offset, message in ordered:
        line += count_line_ends(text, counted, offset)
        counted = offset
        problems.append(Problem(message, line=line))
    return tuple(problems)
