import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";
import { isTranslationFile, isTranslationFolder } from "../../src/translations";
import { type Files, scratch } from "../scratch";

const BOOK = "\\id RUT\n\\c 1\n\\v 1 A famine came.\n";
const TABLE = "version: 1\nconcepts:\n  H458: {rendering: Elimelech}\n";

function opens(name: string, text: string, others: Files = {}, language = "plaintext"): Promise<boolean> {
  return isTranslationFile(path.join(scratch({ ...others, [name]: text }), name), language, () => text);
}

test("Scripture counts anywhere", async () => {
  assert.ok(await opens("08RUT.SFM", BOOK));
  assert.ok(await opens("ruth.usfm", "\\c 1\n\\v 1 No id."));
  assert.ok(await opens("RUT.usj", '{"type": "USJ"}'));
  assert.ok(await opens("RUT.codex", '{"cells": []}'));
  assert.ok(await opens("RUT.draft", BOOK, {}, "usfm"));
  assert.ok(await opens("RUT.usx", '<?xml version="1.0"?>\n<usx version="3.0">'));
});

test("a Toolbox dictionary is not Scripture", async () => {
  const entry = "\\_sh v3.0\n\\lx casa\n\\ge house\n\\va caza\n";
  assert.ok(!(await opens("lexicon.sfm", entry, {}, "usfm")));
  assert.ok(!(await isTranslationFolder(scratch({ "lexicon.sfm": entry }))));
});

for (const name of ["de.po", "es.xlf", "es.XLIFF", "de.json", "de.srt", "draft.txt", "draft.de"]) {
  test(`${name} counts only at or below a project's folder`, async () => {
    assert.ok(!(await opens(name, "text")));
    assert.ok(await opens(name, "text", { "onoma.yaml": "" }));
    assert.ok(await opens(`locale/de/${name}`, "text", { "names.pt-BR.yaml": TABLE }));
    assert.ok(!(await opens(name, "text", { "other/onoma.yaml": "" })));
  });
}

test("other files of a project start nothing", async () => {
  assert.ok(!(await opens("main.py", "pass", { "onoma.yaml": "" }, "python")));
  assert.ok(await opens("names.yaml", TABLE));
});

test("a folder counts by its books, table or settings, however they were saved", async () => {
  const projects: Files[] = [
    { "08RUT.usfm": Buffer.from(`\ufeff${BOOK}`, "utf16le") },
    { "names.yaml": "\ufeffconcepts: {}\r\n" },
    { "names.yaml": Buffer.from(`\ufeff${TABLE}`, "utf16le") },
    { "Settings.xml": "<ScriptureText><Versification>4</Versification></ScriptureText>" },
    { "names.yaml": "# To be filled in.\n" },
    { "vref.txt": "GEN 1:1\n" },
  ];
  for (const files of projects) assert.ok(await isTranslationFolder(scratch(files)), Object.keys(files)[0]);
});

test("another program's names.yaml or Settings.xml makes no project", async () => {
  const files = {
    "names.yaml": "- red\n- green\n",
    "Settings.xml": "<settings/>",
    "books.usfm/notes.txt": "",
  };
  assert.ok(!(await isTranslationFolder(scratch(files))));
  assert.ok(!(await opens("notes.txt", "text", files)));
});
