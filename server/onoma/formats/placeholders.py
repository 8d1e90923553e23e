"""Taking what is not language out of a line or message, so that it neither makes nor hides a name."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from onoma.core.segments import PLACEHOLDER, Segment
from onoma.formats import templates
from onoma.formats.rewriting import rewritten
from onoma.formats.writing import FORMATTING

_PAIRED_END = re.compile(
    rf"</(?:[\w-]+:)?(?:{FORMATTING}|mrk)\s*>|<(?:[\w-]+:)?(?:ept|ex|ec)\b|<em\s+start", re.I
)
_PAIRED = re.compile(rf"<(?:[\w-]+:)?(?:{FORMATTING}|mrk|bpt|bx|sc|sm)[\s>]", re.I)

# Such a code is a whole span that was set aside, and no mere tag.
_WITH_CONTENT = re.compile(rf".(?:</(?:[\w-]+:)?(?:{FORMATTING}|mrk)\s*>|<em\s+start[^<>]*>)\Z", re.I | re.S)

_NOT_OURS = r"""translate\s*+=\s*+["']?no\b|class\s*+=\s*+["'][^"'<>]*?\bnotranslate\b"""
# The start tag of a span that must stay as it is, in HTML or XLIFF.
PROTECTED = re.compile(rf"""<[^<>]*?\b(?:{_NOT_OURS}|mtype\s*+=\s*+["']protected)""")
# The areas of the time zone database.
_ZONES = "Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc|US|Canada|Brazil"

_NAME = r"[A-Za-z_][A-Za-z0-9_]*+"
# An address ends where a script without spaces begins.
_ADDRESS = r"""[^\s<>"“”«»\u0e00-\u0eff\u3000-\u9fff\uac00-\ud7af\uff00-\uffff]"""
_LAST_OF_ADDRESS = r"(?<![.,;:!?'’)\]}])"
_ALONE = r"""(?<![^\s(\["'“„«])"""
# Not js, net or com, which end names too.
_FILE_TYPES = "txt|md|html?|xml|json|ya?ml|toml|ini|conf|cfg|log|csv|pdf|png|jpe?g|svg|zip|exe|php|py|sh"
_PRINTF = r"%(?:\d++\$|\(\w++\)|<\w++>)?[-+#0']*+(?:\d++|\*)?(?:\.(?:\d++|\*))?(?:hh?|ll?|[Lqjzt])?"
_CODE = re.compile(
    rf"""
    # Each begins with a mark, or a word that a mark follows. Trying them at every letter would be slow.
    (?=[^\w\s] | _ | (?<![A-Za-z])[A-Za-z0-9]++[._:/@+-] | https?:) (?:
      {PLACEHOLDER}
    # Addresses.
    | (?:(?:https?|s?ftp|file)://|mailto:|(?<![A-Za-z])www\.){_ADDRESS}*{_LAST_OF_ADDRESS}
    | (?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++
    | (?<![A-Za-z0-9.-])(?:[a-z0-9-]++\.)++[a-z]{{2,}}+/(?=[a-z0-9]){_ADDRESS}*{_LAST_OF_ADDRESS}
    | (?<=\]\(){_ADDRESS}{{1,2000}}?(?=\))
    # Paths, file names, options and quoted code.
    | {_ALONE}(?:(?:~|\.\.?|/[A-Za-z0-9._-]++)/|[A-Z]:\\){_ADDRESS}*{_LAST_OF_ADDRESS}
    | (?<![\w.-])[A-Za-z0-9_-]++\.(?:{_FILE_TYPES})\b
    | {_ALONE}--[a-z][a-z0-9-]*+(?:=[A-Za-z0-9_-]++)?
    | (?<![\w`])(?::[a-z:]{{1,30}}:)?(?P<ticks>``?)[^`\s][^`]{{0,500}}+(?<!\s)(?P=ticks)(?![A-Za-z])
    # Identifiers: Europe/Munich, org.example.Munich, Map::Munich, MUNICH_ID, New_York and is_in_munich.
    | (?<![A-Za-z/])(?:{_ZONES})(?:/(?!(?:{_ZONES})\b)[A-Z][A-Za-z0-9_+-]*+)++
    | (?<![\w.])(?:[a-z][a-z0-9]++\.){{2,}}+{_NAME}(?:\.{_NAME})*+
    | (?<![A-Za-z0-9_])(?:{_NAME}(?:::{_NAME})++
        | [A-Za-z][A-Za-z0-9]++_[A-Z0-9][A-Za-z0-9_]++(?![^\W\u0e00-\uffff])
        | [A-Za-z][A-Za-z0-9]*+(?:_[A-Za-z0-9]++){{2,}}+)
    # HTML that is marked as code, or as not to be translated.
    | <(?P<tag>(?:code|kbd|samp|var|tt)\b|\w++(?=[^<>]*?\s(?:{_NOT_OURS})))[^<>]*+>
        (?:[^<]{{1,2000}}+|<(?!/?(?P=tag)\b)){{0,40}}+</(?P=tag)>
    # %USER%, printf and Qt. After a digit, most letters are a suffix, as in 10%ig.
    | (?P<doubled>%%|''|'[{{}}]')
    | %[A-Z][A-Z0-9_]{{2,}}+(?![a-z])%? | %{_NAME}(?<=\w{{4}})%(?!\w) | %[a-z_]{{3,}}+%(?![a-z\d])
    | {_PRINTF}[sd@] | (?<!\d)(?:{_PRINTF}[iuoxXfFeEgGcpnr](?![a-z])|%[iufcn])
    | %L?\d++ | %[A-Za-z](?![a-z])
    # An ICU plural or select up to its first case, templates, and named fields.
    | (?P<choice>\{{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,
        \s*+(?:offset:\s*+\d++\s*+)?[\w=-]++\s*+\{{)
    | \{{\{{[^{{}}]*+\}}\}}\}}? | \{{%[^{{}}]*+\}}
    | [$%\#]?\{{\ ?[\w$.\[\]-]*+\ ?(?:[:!|][^{{}}]*+|,\ ?(?:number|date|time|-?\d)[^{{}}]*+)?\}}
    | (?P<brace>\}})
    # Variables, tags, BBCode and escapes that are left to the program.
    | {_ALONE}(?:@{_NAME}|[:%][a-z][a-z_]{{2,}}+(?!\w))
    | \$t\([^()]*+\) | {_ALONE}@(?:\.[a-z]++)?:\w++(?:\.\w++)*+
    | \$(?:{_NAME}\$?|\({_NAME}\))
    | </?[A-Za-z0-9][\w:.-]*+(?:\s++[\w:@.-]++\s*+=[^<>]*+|\s*+/?)>
    | \[/?(?:b|i|u|url|color)(?:=[^\[\]]*+)?\]
    | (?<!:)\\[nt]
    | (?P<entity>&(?:[A-Za-z][A-Za-z0-9]{{1,30}}|\#[0-9]{{1,7}}|\#[xX][0-9A-Fa-f]{{1,6}});)
    # Accelerators. Chinese and Japanese put theirs in brackets.
    | \([&_~][A-Za-z0-9]\)
    | (?P<accelerator>[&_~](?=[^\W\d_]))
    )
    """,
    re.VERBOSE,
)
_SIGNS = rf"%{{<&_~$@/`\\\[{PLACEHOLDER}"
# A pattern that begins with one set of characters is far quicker to search for.
_MAY_HAVE_CODE = re.compile(rf"[{_SIGNS}.:'-](?:(?<=[{_SIGNS}])|(?<=[.:])[a-z]|(?<=--|::|'')|(?<=www\.))")
# In an ICU plural or select, what follows the brace that ends one case: the next one, or the end.
_NEXT_CASE = re.compile(r"\s*+(?:[\w=-]++\s*+\{|(\}))")


class _Cut(NamedTuple):
    start: int
    end: int
    # What the text has in its place: PLACEHOLDER, one character, or nothing.
    stand_in: str
    code: str


def masked(segment: Segment) -> Segment:
    """The segment with PLACEHOLDER for each code in its text, and without formatting and accelerators.

    Where the text has a PLACEHOLDER already, `hidden` says what for.
    """
    text = segment.text
    if not _MAY_HAVE_CODE.search(text):
        return segment
    return rewritten(segment, (cut[:3] for cut in _without_formatting(text, _cuts(segment))))


def _cuts(segment: Segment) -> list[_Cut]:
    text = segment.text
    hidden = iter(segment.hidden)
    cuts: list[_Cut] = []
    accelerators: list[_Cut] = []
    open_choices = position = 0
    while match := _CODE.search(text, position):
        start, position = match.span()
        if match["accelerator"]:
            accelerators.append(_Cut(start, position, "", ""))
            continue
        if match["doubled"]:
            if stand_in := templates.unspelt(match[0], segment.syntax) or PLACEHOLDER * (match[0] == "%%"):
                cuts.append(_Cut(start, position, stand_in, match[0]))
            else:
                position = start + 1
            continue
        if match["entity"]:
            if len(letter := html.unescape(match[0])) == 1:
                cuts.append(_Cut(start, position, letter, match[0]))
            continue
        if match["brace"]:
            if not (open_choices and (case := _NEXT_CASE.match(text, position))):
                continue
            position = case.end()
            open_choices -= bool(case[1])
        open_choices += bool(match["choice"])
        code = re.sub(PLACEHOLDER, lambda _: next(hidden, PLACEHOLDER), text[start:position])
        cuts.append(_Cut(start, position, PLACEHOLDER, code))
    if len(accelerators) == 1 and _is_accelerator(text, accelerators[0].start):
        return sorted(cuts + accelerators)
    return cuts


def _is_accelerator(text: str, offset: int) -> bool:
    """A message has one at most, and the marks in AT&T, Peter&Paul and _this_ are not."""
    joins_words = offset > 0 and text[offset - 1].isalnum() and text[offset + 1].isupper()
    return not joins_words and not (text[offset] != "&" and text.count(text[offset]) > 1)


def _without_formatting(text: str, cuts: list[_Cut]) -> Iterator[_Cut]:
    """Formatting tags vanish, unless they are all that parts two words."""
    first = 0
    while first < len(cuts):
        last, closed, reopened = first, False, False
        while last < len(cuts) and (last == first or cuts[last].start == cuts[last - 1].end):
            if _PAIRED_END.match(cuts[last].code):
                closed = True
            elif _PAIRED.match(cuts[last].code) and not _WITH_CONTENT.search(cuts[last].code):
                reopened = closed
            else:
                break
            last += 1
        if last == first:
            yield cuts[first]
        else:
            start, end = cuts[first].start, cuts[last - 1].end
            before, after = text[start - 1 : start], text[end : end + 1]
            parts = (
                before.isalnum() and after.isalnum() and (reopened or (before.islower() and after.isupper()))
            )
            yield _Cut(
                start, end, PLACEHOLDER if parts else "", "".join(cut.code for cut in cuts[first:last])
            )
        first = max(last, first + 1)
