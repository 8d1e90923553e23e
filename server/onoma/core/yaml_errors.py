"""A YAML parser's complaint, as the mistake that a person made."""

import re
from typing import Any

_ODD_SPACE = re.compile(r"^ *(?:\w+:)?[\u00a0\u202f\u3000]", re.MULTILINE)
_QUOTE_IT = "Put the value in quotes if it begins with punctuation or holds a colon."


def cause_and_line(error: Any, text: str) -> tuple[str, int]:
    """For a `yaml.MarkedYAMLError` in this text."""
    index, line = error.problem_mark.index, error.problem_mark.line + 1
    context = error.context or ""
    # An unclosed bracket or quote, or a lost colon, is noticed only on a later line.
    earlier = any(word in context for word in ("flow sequence", "flow mapping", "quoted", "simple key"))
    if earlier:
        line = error.context_mark.line + 1
    if odd := _ODD_SPACE.search(text, 0, index + 2):
        return "a no-break space stands where a plain one must.", text.count("\n", 0, odd.end()) + 1
    if text.startswith("\t", index):
        return "a tab is used to indent. Use spaces.", line
    if text.startswith("```", index):
        return "remove the ``` lines that were copied with it.", line
    if "simple key" in context:
        return "a colon and a space must follow the key.", line
    if "block" in context:
        return f"{error.problem}. Check the indentation and the quotes.", line
    return f"{error.problem}. {'Check the brackets and the quotes.' if earlier else _QUOTE_IT}", line
