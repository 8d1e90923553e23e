"""The stated limits on input. Each is well above real use, and docs/limits.md lists them."""

# Files and folders that are looked at in the search for one project's translations.
MAX_PROJECT_ENTRIES = 200_000
MAX_CACHE_BYTES = 256 * 2**20

MAX_FILE_BYTES = 200 * 2**20
MAX_LOCK_WAIT_SECONDS = 30
MAX_HELD_FILE_SECONDS = 2
# A names table or a glossary; for a workbook, its unpacked size.
MAX_TABLE_BYTES = 50 * 2**20
# Levels of nesting in a table, a glossary or the settings.
MAX_TABLE_DEPTH = 32
# Values that the aliases of one YAML file may stand for, in all.
MAX_ALIASED_VALUES = 100_000
MAX_FORM_LENGTH = 500
MAX_FORM_WILDCARDS = 8
MAX_SHEET_ROWS = 500_000
MAX_SHEET_COLUMNS = 256

# Characters in one verse, line or message.
MAX_SEGMENT_LENGTH = 100_000
# Names in its source, and names added to it. Each is weighed against all the others.
MAX_SEGMENT_NAMES = 200
# Characters in one chapter of USFM, with its markup.
MAX_CHAPTER_LENGTH = 3_000_000
# The highest number of a chapter or verse, and the most verses in one bridge.
MAX_VERSE_NUMBER = 999
MAX_BRIDGE_VERSES = 200
# Elements, objects or lists inside one another in a translation.
MAX_NESTING = 200
# Ways to pair the paragraphs of two documents that are weighed, where their structures differ.
MAX_PARAGRAPH_PAIRS = 200_000
# Mistakes listed for one translation file. The rest are counted.
MAX_FILE_PROBLEMS = 20

# Verses that the lines of one custom.vrs may map, in all.
MAX_MAPPED_VERSES = 200_000
