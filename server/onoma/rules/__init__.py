"""The rules: one file for each code, with its check, its message and its explanation."""

from importlib import import_module

from onoma.core.model import Code


def explanation(code: Code) -> str:
    """What a code means and what to do about it, which is the docstring of its file."""
    return " ".join(str(import_module(f"{__name__}.{code.replace('-', '_')}").__doc__).split())
