"""The books of Scripture, by their USFM codes."""

from functools import lru_cache

# In Paratext's order, which gives each book its number.
CODES = tuple(
    """
    GEN EXO LEV NUM DEU JOS JDG RUT 1SA 2SA 1KI 2KI 1CH 2CH EZR NEH EST JOB PSA PRO ECC SNG ISA JER LAM
    EZK DAN HOS JOL AMO OBA JON MIC NAM HAB ZEP HAG ZEC MAL
    MAT MRK LUK JHN ACT ROM 1CO 2CO GAL EPH PHP COL 1TH 2TH 1TI 2TI TIT PHM HEB JAS 1PE 2PE 1JN 2JN 3JN
    JUD REV
    TOB JDT ESG WIS SIR BAR LJE S3Y SUS BEL 1MA 2MA 3MA 4MA 1ES 2ES MAN PS2 ODA PSS JSA JDB TBS SST DNT
    BLT XXA XXB XXC XXD XXE XXF XXG FRT BAK OTH 3ES EZA 5EZ 6EZ INT CNC GLO TDX NDX DAG PS3 2BA LBA JUB
    ENO 1MQ 2MQ 3MQ REP 4BA LAO
    """.split()  # noqa: SIM905
)
# Matthew is 40, as in BBBCCCVVV. Paratext's file names call it 41.
NUMBERS = {code: number for number, code in enumerate(CODES, 1)}

# The books that the bundled index covers.
HEBREW_BIBLE = CODES[:39]
NEW_TESTAMENT = CODES[39:66]
# The books that mostly tell a story.
NARRATIVE = frozenset((*CODES[:17], "DAN", "JON", *NEW_TESTAMENT[:5]))
# Their names are read from an English translation, and so are less sure.
DEUTEROCANON = ("TOB", "JDT", "WIS", "SIR", "BAR", "LJE", "1MA", "2MA", "3MA", "4MA", "1ES", "2ES", "MAN")

ONE_CHAPTER = frozenset("OBA PHM 2JN 3JN JUD LJE S3Y SUS BEL MAN LAO PS2".split())  # noqa: SIM905

# Front matter, glossaries and the like, which translate no verses.
PERIPHERAL = frozenset(
    ("FRT", "BAK", "OTH", "INT", "CNC", "GLO", "TDX", "NDX", *(f"XX{letter}" for letter in "ABCDEFG"))
)

ENGLISH_NAMES = dict(
    zip(
        HEBREW_BIBLE + NEW_TESTAMENT,
        (  # noqa: SIM905
            "Genesis,Exodus,Leviticus,Numbers,Deuteronomy,Joshua,Judges,Ruth,1 Samuel,2 Samuel,1 Kings,"
            "2 Kings,1 Chronicles,2 Chronicles,Ezra,Nehemiah,Esther,Job,Psalms,Proverbs,Ecclesiastes,"
            "Song of Songs,Isaiah,Jeremiah,Lamentations,Ezekiel,Daniel,Hosea,Joel,Amos,Obadiah,Jonah,Micah,"
            "Nahum,Habakkuk,Zephaniah,Haggai,Zechariah,Malachi,Matthew,Mark,Luke,John,Acts,Romans,"
            "1 Corinthians,2 Corinthians,Galatians,Ephesians,Philippians,Colossians,1 Thessalonians,"
            "2 Thessalonians,1 Timothy,2 Timothy,Titus,Philemon,Hebrews,James,1 Peter,2 Peter,1 John,2 John,"
            "3 John,Jude,Revelation"
        ).split(","),
        strict=True,
    )
)
BY_NAME = {name.upper().replace(" ", ""): code for code, name in ENGLISH_NAMES.items()}
# Short forms that begin no name, or several.
_ABBREVIATIONS = {"PHIL": "PHP", "PHLM": "PHM", "1KGS": "1KI", "2KGS": "2KI", "SONGOFSOLOMON": "SNG"}


@lru_cache(maxsize=1024)
def book_named(name: str) -> str | None:
    """The code for a USFM code, an English name or the beginning of just one, in any case."""
    letters = name.upper().replace(" ", "").removesuffix(".")
    if letters in NUMBERS:
        return letters
    begun = [code for full, code in BY_NAME.items() if full.startswith(letters)]
    return _ABBREVIATIONS.get(letters) or (begun[0] if len(begun) == 1 and len(letters) > 1 else None)
