"""The code page that a PO or XML file says it has."""

from functools import lru_cache

from onoma.core.encoding import declared_encoding


# Each of many fixes asks about the same text.
@lru_cache(maxsize=1)
def declared_code_page(text: str) -> str | None:
    return None if (found := declared_encoding(text)) == "utf-8" else found
