"""Where a name meets the text around it, so that a fix doubles no word or mark, and loses no full stop."""

import regex
from rapidfuzz.distance.Levenshtein import distance

from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import WORD, fold, is_unspaced, word_spans

_STOPS = (".", "!", "?")
_AFTER_A_SENTENCE = regex.compile(rf"[\p{{Pe}}\p{{Quotation_Mark}}{PLACEHOLDER}]*+(?:\Z|\s++(?!\p{{Ll}}))")
_PIECE = regex.compile(rf"{WORD.pattern}|\S")


def fitted(text: str, span: Span, name: str) -> str:
    """What to write for a span. After "Nueva" that is "York", and before a full stop "Acme Inc"."""
    if _may_lose_a_stop(text, span, name):
        return name + text[span.end - 1]
    # Without spaces, the letters beside a name may be the same as its own by chance.
    return name if is_unspaced(name) else _missing_part(text, span, name, any_case=False)


def is_in_doubt(text: str, span: Span, name: str) -> bool:
    """Whether only a person can tell if `fitted` is right. Dutch has both "Van Gogh" and "van Van Gogh"."""
    part = _missing_part(text, span, name, any_case=True)
    return _may_lose_a_stop(text, span, name) or WORD.findall(part) != WORD.findall(name)


def _may_lose_a_stop(text: str, span: Span, name: str) -> bool:
    """The last mark of "U.S." may end its sentence too."""
    return (
        text.endswith(_STOPS, *span)
        and not name.endswith(_STOPS)
        and any(map(str.isalnum, text[: span.start]))
        and _AFTER_A_SENTENCE.match(text, span.end) is not None
    )


def _missing_part(text: str, span: Span, name: str, any_case: bool) -> str:
    """The name without those first and last words or marks that stand beside the span already."""
    old = fold(text[span.start : span.end])

    def is_there(part: str, at: int) -> bool:
        """A word may have capitals from its place."""
        there, end = text[max(at, 0) : at + len(part)], at + len(part)
        is_same = there.lower() == part.lower() and (
            any_case or part.islower() or there in (part, part.upper())
        )
        return is_same and not any(a < at < b or a < end < b for a, b in word_spans(text))

    def is_spare(part: str, rest: str) -> bool:
        """Not if it is what the span stands for: "Betel el rey" is to be "Bet el el rey"."""
        return not WORD.search(part) or distance(old, fold(rest)) <= distance(old, fold(name))

    for cut in reversed([piece.start() for piece in _PIECE.finditer(name)][1:]):
        head, rest = name[:cut], name[cut:]
        if is_there(head, span.start - cut) and not old.startswith(fold(head)) and is_spare(head, rest):
            name = rest
            break
    for cut in [piece.end() for piece in _PIECE.finditer(name)][:-1]:
        rest, tail = name[:cut], name[cut:]
        if is_there(tail, span.end) and not old.endswith(fold(tail)) and is_spare(tail, rest):
            return rest
    return name
