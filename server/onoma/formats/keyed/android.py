"""Android's string resources: a segment for each string, and each item of an array or a plural."""

import re
from collections.abc import Iterator

from onoma.core.segments import Document, Segment
from onoma.formats import templates, xml
from onoma.formats.elements import content, named
from onoma.formats.file import File
from onoma.formats.keyed import keys
from onoma.formats.messages import catalogue
from onoma.formats.rewriting import BACKSLASHED, substituted, unescaped

pair = keys.pair

# A bare double quote only protects the white space after it.
_SPELLING = re.compile(rf'{BACKSLASHED}|"')
_REFERENCE = re.compile(r"[@?][\w.:]+/\S+\Z")
_ARGUMENT = re.compile(r"%(?:\d+\$)?[\d.,]*[sdf]")
# What <xliff:g> holds is not to be translated.
_PROTECTED = ("g",)


def read(file: File) -> Document:
    mistakes = xml.mistakes(file.text)
    return catalogue("android", file.text, _strings(file.text), [], mistakes)


def _strings(text: str) -> Iterator[Segment]:
    for resource in named(xml.events(text), "string", "string-array", "plurals"):
        attributes = resource[0].attributes()
        if attributes.get("translatable") == "false":
            continue
        is_string = resource[0].name == "string"
        for index, item in enumerate([resource] if is_string else named(resource, "item")):
            raw = content(text, item, "android", _PROTECTED)
            if _REFERENCE.match(raw.text):
                raw = raw._replace(text="", offsets=())
            suffix = "" if is_string else "." + item[0].attributes().get("quantity", str(index))
            is_formatted = attributes.get("formatted") != "false" and _ARGUMENT.search(
                text, raw.start, raw.end
            )
            yield substituted(
                raw, _SPELLING, lambda each: "" if each[0] == '"' else unescaped(each)
            )._replace(
                ref=attributes.get("name", "") + suffix,
                context=attributes.get("product", "").removeprefix("default"),
                syntax=templates.PRINTF if is_formatted else "",
            )


class AndroidWriter(xml.XmlWriter):
    def spelt(self, words: str, offset: int) -> str:
        return super().spelt(re.sub(r"""["'\\]""", r"\\\g<0>", words), offset)

    def mended(self, raw: str) -> str:
        """At the start, these would refer to another resource."""
        return re.sub(r"\A(<[^<>]*+>\s*+)(?=[@?])", r"\1\\", raw)


WRITER = AndroidWriter
