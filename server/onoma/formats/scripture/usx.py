"""USX: the XML form of USFM."""

from onoma.core.segments import Document, Segment
from onoma.formats import xml
from onoma.formats.file import File
from onoma.formats.scripture import tree


def read(file: File) -> Document:
    mistakes = xml.mistakes(file.text)
    return tree.verses("usx", file, xml.events(file.text), xml.add_text, mistakes)


def parts(file: File) -> list[Segment]:
    return tree.parts("usx", file, xml.events(file.text), xml.add_text)


class UsxWriter(xml.XmlWriter):
    opener = r"<(?P<name>char|ref)(?:\s[^<>]*+)?(?<!/)>"
    closer = r"</(?P<name>char|ref)\s*+>"
    note = r"<(?P<name>note)\s[^<>]*+(?<!/)>.*?</note>"
    speech = r"""<char style=["'](?:wj|qt)["']"""
    sheds_markup = True


WRITER = UsxWriter
