"""JSON as a tree with exact offsets.

As with XML, a tolerant scanner reads a file that may be half typed, and the parser only says whether
it is well formed.
"""

import json
import re

from onoma.core.problems import Problem
from onoma.core.segments import Segment
from onoma.formats.nodes import Node, Tree
from onoma.formats.rewriting import BACKSLASHED, in_ascii, substituted, unescaped, verbatim
from onoma.formats.writing import Writer

_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"'
_COMMENT = r"//[^\r\n]*+|/\*[\s\S]*?(?:\*/|\Z)"
_TOKEN = re.compile(rf'({_STRING})(\s*+:)?|([\[{{])|([\]}}])|([\w.+-]++)|{_COMMENT}|"[^\r\n]*+')
# Comments and a comma before a bracket, which many programs allow.
_LENIENCY = re.compile(rf'({_STRING}|"[^\r\n]*+)|{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\]}}])|\A\ufeff')
_ESCAPE = re.compile(BACKSLASHED)


def parse(text: str) -> Node:
    tree = Tree(text)
    for token in _TOKEN.finditer(text):
        quoted, is_key, opens, closes, bare = token.groups()
        if is_key:
            tree.key = value(text, Node(*token.span(1))) if "\\" in quoted else quoted[1:-1]
        elif quoted or bare:
            tree.add(Node(*token.span()))
        elif opens:
            tree.open(token.start(), {} if opens == "{" else [])
        elif closes:
            tree.close(token.end())
    return tree.finish()


def mistakes(text: str) -> tuple[Problem, ...]:
    """Where the text stops being JSON, if it does. Call it after `parse`, which limits the depth."""
    try:
        try:
            json.loads(text, parse_int=str)
        except json.JSONDecodeError:
            strict = _LENIENCY.sub(lambda match: match[1] or re.sub(r"[^\r\n]", " ", match[0]), text)
            json.loads(strict.replace("\r\n", "\n").replace("\r", "\n").rstrip() or "{}", parse_int=str)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return (Problem(f"This is not valid JSON: {cause}, in column {error.colno}.", line=error.lineno),)
    return ()


def is_string(text: str, node: Node) -> bool:
    return node.end > node.start and text[node.start] == '"'


def string(text: str, node: Node, format: str) -> Segment:
    raw = verbatim(text, node.start, node.end, format, quotes=1)
    return substituted(raw, _ESCAPE, unescaped)


def value(text: str, node: Node) -> str:
    """A string's text, or a number or the like as it is written. Empty for anything else."""
    if is_string(text, node):
        return _ESCAPE.sub(unescaped, text[node.start + 1 : node.end - 1])
    return text[node.start : node.end] if node.children is None else ""


class JsonWriter(Writer):
    def spelt(self, words: str, offset: int) -> str:
        spelt = re.sub(r'["\\]', r"\\\g<0>", words)
        return in_ascii(spelt) if self.text.isascii() and "\\u" in self.text else spelt
