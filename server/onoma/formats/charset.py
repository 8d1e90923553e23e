"""The code page that a PO or XML file says it has."""

from onoma.core.encoding import declared_encoding


def declared_code_page(text: str) -> str | None:
    return None if (found := declared_encoding(text)) == "utf-8" else found
