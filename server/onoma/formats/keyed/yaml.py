"""YAML: a segment for each string, under the keys that lead to it."""

import re
from functools import partial

import yaml

from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment
from onoma.core.yaml_errors import cause_and_line
from onoma.formats.file import File
from onoma.formats.keyed import keys
from onoma.formats.messages import catalogue
from onoma.formats.nodes import NOTHING, Node, Tree
from onoma.formats.rewriting import rewritten, substituted, verbatim
from onoma.formats.writing import Writer

pair = keys.pair

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# An anchor or a tag before a scalar.
_PROPERTIES = re.compile(r"(?:[&!]\S*+\s*+)*+")
_FOLD = r"(?P<fold>(?<![ \t])[ \t]*+[\r\n]\s*+)"
# By a scalar's first character, what it does not spell letter by letter.
_SPELLINGS = {
    '"': re.compile(
        rf"(?P<join>\\[\r\n]\s*+)|\\(?:x[0-9A-Fa-f]{{2}}|u[0-9A-Fa-f]{{4}}|U[0-9A-Fa-f]{{8}}|.)|{_FOLD}"
    ),
    "'": re.compile(f"''|{_FOLD}"),
}
_BLOCK_HEADER = re.compile(r"[|>][^\r\n]*+\s*+")
_FOLDS = re.compile(_FOLD)
_NO_VALUE = re.compile(r"|~|null", re.IGNORECASE)
_NO_STRING = re.compile(r"true|false|[-+.\d]+", re.IGNORECASE)


def read(file: File) -> Document:
    text = file.text
    root, mistakes = _parse(text)
    messages, language = keys.nested(root, partial(_string, text))
    return catalogue("yaml", text, messages, [], mistakes)._replace(language=language)


def _parse(text: str) -> tuple[Node, tuple[Problem, ...]]:
    """As much as can be read before the first mistake."""
    tree = Tree(text)
    # The parser does not count a byte order mark.
    mark = text.startswith("\ufeff")
    # For each open collection, whether a key comes next. None in a list.
    expects_key: list[bool | None] = [None]
    try:
        for event in yaml.parse(text[mark:], _LOADER):
            start, end = (getattr(at, "index", 0) + mark for at in (event.start_mark, event.end_mark))
            is_key = expects_key[-1]
            if isinstance(event, yaml.NodeEvent) and is_key is not None:
                expects_key[-1] = not is_key
            if isinstance(event, yaml.CollectionStartEvent):
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                tree.open(start, {} if is_mapping else [])
                expects_key.append(is_mapping or None)
            elif isinstance(event, yaml.CollectionEndEvent):
                tree.close(end)
                expects_key.pop()
            elif isinstance(event, yaml.ScalarEvent) and is_key:
                tree.key = event.value
            elif isinstance(event, yaml.NodeEvent):
                tree.add(Node(start, end) if isinstance(event, yaml.ScalarEvent) else NOTHING)
    except yaml.MarkedYAMLError as error:
        cause, line = cause_and_line(error, text[mark:])
        line = min(line, len(re.findall(r"\r\n?|\n", text)) + 1)
    except (yaml.reader.ReaderError, UnicodeEncodeError) as error:
        cause, line = f"{error.reason}.", 1
    else:
        return tree.finish(), ()
    return tree.finish(), (Problem(f"This is not valid YAML: {cause}", line=line),)


def _string(text: str, node: Node) -> Segment | None:
    properties = _PROPERTIES.match(text, node.start, node.end)
    start = properties.end() if properties else node.start
    raw = text[start : node.end].rstrip()
    if node is NOTHING or node.children is not None or _NO_STRING.fullmatch(raw):
        return None
    if _NO_VALUE.fullmatch(raw):
        return verbatim(text, start, start, "yaml")
    segment = verbatim(text, start, start + len(raw), "yaml", quotes=int(raw[0] in _SPELLINGS))
    if header := _BLOCK_HEADER.match(raw):
        segment = rewritten(segment, [(0, header.end(), "")])
    return substituted(segment, _SPELLINGS.get(raw[0], _FOLDS), _letter)


def _letter(spelling: re.Match[str]) -> str:
    if spelling.lastgroup:
        return " " if spelling.lastgroup == "fold" else ""
    return "'" if spelling[0] == "''" else str(yaml.load(f'"{spelling[0]}"', _LOADER))[:1]


class YamlWriter(Writer):
    def spelt(self, words: str, offset: int) -> str:
        quote = self.text[self.segment.start]
        words = re.sub("[\x80-\x9f\u2028\u2029]", " ", words)
        if quote == '"':
            return re.sub(r'["\\]', r"\\\g<0>", words)
        return words.replace("'", "''") if quote == "'" else words

    def mended(self, raw: str) -> str:
        """A plain scalar gets quotes where YAML would take it for something else, such as `No`."""
        if self.text[self.segment.start] in _SPELLINGS:
            return raw
        if header := _BLOCK_HEADER.match(self.text, self.segment.start):
            # The first line sets the indentation of the rest.
            return header[0] + raw[len(header[0]) :].lstrip(" \t")
        line = _FOLDS.sub(" ", raw)
        is_in_flow = re.compile(r"\s*+[,\]}]").match(self.text, self.segment.end)
        try:
            if yaml.load(f"[{line}]" if is_in_flow else f"- {line}", _LOADER) == [line]:
                return raw
        except (yaml.YAMLError, ValueError):
            pass
        return "'{}'".format(raw.replace("'", "''"))


WRITER = YamlWriter
