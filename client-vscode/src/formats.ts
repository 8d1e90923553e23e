// Written by tools/format_lists.py from the server's registry of formats.
/** Formats that other programs use too, and that count only inside a project. */
// prettier-ignore
export const PROJECT_FILES = ["po", "xlf", "xliff", "sdlxliff", "mqxliff", "mxliff", "tmx", "json", "ts", "arb", "yaml", "yml", "xml", "properties", "srt", "vtt", "md", "markdown", "txt"];
// prettier-ignore
export const SCRIPTURE_FILES = ["usfm", "sfm", "ptx", "usx", "usj", "codex"];
