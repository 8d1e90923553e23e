import pytest

from onoma.formats.charset import declared_code_page


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        ('msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=ISO-8859-2\\n"', "iso8859-2"),
        ('msgid ""\nmsgstr "Language: ru\\nContent-Type: text/plain; charset=KOI8-R\\n"', "koi8-r"),
        ("<?xml version='1.0' encoding='windows-1251'?>", "cp1251"),
        ('"Content-Type: text/plain; charset=UTF-8\\n"', None),
        ('"Content-Type: text/plain; charset=CHARSET\\n"', None),
        ('<?xml version="1.0" encoding="rot13"?>', None),
        ('"Content-Type: text/plain; charset=Shift_JIS\\n"', "cp932"),
        ("Ana came", None),
    ],
)
def test_declared_code_page(head, codec):
    assert declared_code_page(head) == codec
