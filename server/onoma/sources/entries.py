"""When a glossary's entry stands in a source text, and when only its letters do."""

from collections.abc import Iterable, Iterator
from itertools import chain

import regex

from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import HYPHENS, is_unspaced, words
from onoma.table.table import Decision, Table

_HYPHEN = f"[{regex.escape(HYPHENS)}]"
# An option, a path, a setting or a variable.
_CODE_BEFORE = regex.compile(r"(?<=[_\\=@$]|\w[.:]|(?<![\w-])--?|(?<!\w)[./]|[/.]\S*/)")
_CODE_AFTER = regex.compile(r"[_\\=@]|-\d|\.\p{Ll}|\(\)|/\S*[/.]\w")
# A line that shows how to call a program: a few plain words, and then an option or a square bracket.
_USAGE = regex.compile(
    rf"\s*[a-z][\w-]*(?: [a-z][\w-]*){{1,2}} (?:\[|--?\w|{PLACEHOLDER}+(?:\.\.\.| [\[{PLACEHOLDER}]))"
)
# A word in quotes and in lower case is there to be typed. A label that is quoted has a capital.
_QUOTED_COMMAND = regex.compile(r"""(?<=(?<!\w)["'`“‘](?:[a-z][\w-]* ){0,2})[a-z]""")
_JOINED_BEFORE, _JOINED_AFTER = regex.compile(rf"(?<=\w{_HYPHEN})"), regex.compile(rf"{_HYPHEN}\w")
# Up to so many letters, a name in a script without spaces is often part of another word.
_SHORT_HAN, _SHORT_UNSPACED = 2, 3
_HAN, _KANA = regex.compile(r"\p{Han}+"), regex.compile(r"\p{Hiragana}")
# Hiragana that is no particle or honorific goes on with the word, as in 明るい.
_GOES_ON = regex.compile(
    r"(?![はがをにへとものやでだよねかって]|さ[んま]|くん|ちゃん|たち)\p{Hiragana}|(?![様君氏殿達]|先[生輩])\p{Han}"
)
_SOUTH_EAST_ASIAN = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
# So many entries in lower case, and half of all that occur, show that a glossary capitalises everything.
_FEWEST_IN_LOWER_CASE = 3
# Many names as short as this are common words by chance.
_SHORT_NAME = 3


def is_incidental(text: str, span: Span, form: str) -> bool:
    """Whether a match may well be part of an identifier, or of another word."""
    start, end = span
    if is_unspaced(form):
        return _is_inside_a_word(text, start, end)
    if _CODE_BEFORE.match(text, start) or _CODE_AFTER.match(text, end) or _is_in_a_command(text, start):
        return True
    if _QUOTED_COMMAND.match(text, start):
        return True
    if form.islower() and text[start:end].isupper() and not text.isupper():
        return True
    # "Add" is not in "add-on", but Geneva is in "Geneva-based".
    return form.islower() and bool(_JOINED_BEFORE.match(text, start) or _JOINED_AFTER.match(text, end))


def in_any_case(decision: Decision) -> Iterator[str]:
    """An entry's capitalised source forms in lower case, which matches any. An acronym keeps its capitals."""
    if decision.kind in (None, "term"):
        plain = (
            form for form in decision.source if all(word[1:] == word[1:].lower() for word in words(form))
        )
        yield from (form.lower() for form in plain if form != form.lower())


def kindred_forms(decision: Decision) -> Iterator[str]:
    """Words for which a translation may rightly have the entry's rendering, though it need not."""
    yield from in_any_case(decision)
    for form in (form for form in decision.source if form[0].isupper()):
        # A list sorts "Iran, Islamic Republic of" by its head.
        head = form.partition(",")[0]
        if head != form:
            yield head
        if len(initials := "".join(word[0] for word in head.split() if word[0].isupper())) > 1:
            yield initials
        elif len(head) > _SHORT_NAME and head.isascii():
            yield from (head + "n", head + "i", head + "ian", head.rstrip("aey") + "ese")


def capitalised_terms(table: Table, texts: Iterable[str]) -> dict[str, list[str]]:
    """The entries that the source has in lower case, if that is true of most. Otherwise Job is no job."""
    entries = {
        id: forms
        for id, entry in table.decisions.items()
        if not entry.kind and (forms := list(in_any_case(entry))) and len(forms[0]) > _SHORT_NAME
    }
    if len(entries) < _FEWEST_IN_LOWER_CASE:
        return {}
    written = set(words(" ".join(set(chain.from_iterable(map(str.split, texts))))))
    small = {id for id, forms in entries.items() if written.issuperset(words(forms[0]))}
    present = {id for id in entries if written.issuperset(words(table.decisions[id].source[0]))} | small
    is_usual = len(small) >= _FEWEST_IN_LOWER_CASE and 2 * len(small) > len(present)
    return {id: forms for id, forms in entries.items() if id in small} if is_usual else {}


def _is_in_a_command(text: str, start: int) -> bool:
    return _USAGE.match(text, text.rfind("\n", 0, start) + 1) is not None


def _is_inside_a_word(text: str, start: int, end: int) -> bool:
    before, size = text[start - 1 : start] if start else "", end - start
    if _HAN.fullmatch(text, start, end):
        if size == 1:
            return bool(_HAN.match(before) or _GOES_ON.match(text, end))
        # Japanese shows where a word begins, and Chinese does not.
        return size <= _SHORT_HAN and bool(_HAN.match(before) and _KANA.search(text))
    neighbours = before + text[end : end + 1]
    return size <= _SHORT_UNSPACED and bool(_SOUTH_EAST_ASIAN.search(neighbours))
