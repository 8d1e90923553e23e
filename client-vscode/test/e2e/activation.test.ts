import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as path from "node:path";
import { after, before, describe, test } from "node:test";
import { scratch, write } from "../scratch";
import { program } from "./code-server";
import { Editor, eventually } from "./editor";

const TABLE = "version: 1\nconcepts:\n  peter: {source: [Peter], rendering: Pedro}\n";
const PO = 'msgid "Peter is here."\nmsgstr "Ya llegó."\n';
const FORMATS = {
  "es.po": { "es.po": PO, "names.yaml": TABLE },
  "es.xlf": {
    "es.xlf": `<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
      <file original="app" source-language="en" target-language="es" datatype="plaintext"><body>
        <trans-unit id="1"><source>Peter is here.</source><target>Ya llegó.</target></trans-unit>
      </body></file></xliff>`,
    "names.yaml": TABLE,
  },
  "es.txt": {
    "es.txt": "Ya llegó.\n",
    "en.txt": "Peter is here.\n",
    "onoma.yaml": "source: en.txt\n",
    "names.yaml": TABLE,
  },
  "RUT.usx": {
    "RUT.usx": `<usx version="3.0"><book code="RUT" style="id"/><chapter number="1" style="c"/>
      <para style="p"><verse number="11" style="v"/>Ella les dijo que volvieran.</para></usx>`,
    "names.yaml": "version: 1\nconcepts:\n  H5281: {rendering: Noemí}\n",
  },
};

describe("where the extension acts", () => {
  const trace = path.join(scratch(), "ran");
  const spy = scratch({ onoma: `#!/bin/sh\ntouch ${trace}\nexec "${program("onoma")}" "$@"\n` });
  let editor: Editor;

  before(async () => (editor = await Editor.start({ settings: { "onoma.path": `${spy}/onoma` } })));
  after(() => editor.close());

  test("it is silent in a folder that is no translation, until that becomes a project", async () => {
    const files = {
      "notes.txt": "Peter\n",
      "es.po": PO,
      "names.yaml": "- red\n",
      "words.sfm": "\\lx casa\n",
    };
    const folder = scratch(files);
    await editor.openFolder(folder);
    // Once its command has worked, the extension is surely active.
    await eventually(async () => {
      // VS Code ignores a log that is shown before it has finished making it.
      await editor.command("Onoma: Show Log");
      await editor.page.locator(".output-view").waitFor({ timeout: 8000 });
    });
    for (const name of Object.keys(files)) await editor.openFile(name);
    assert.equal(await editor.status.count(), 0);
    assert.equal(await editor.notification(/Onoma/).count(), 0);
    assert.equal(await editor.page.locator(".activitybar").getByRole("tab", { name: "Onoma" }).count(), 0);
    assert.ok(!existsSync(trace));

    write(folder, { "names.yaml": TABLE });
    await editor.openFile("es.po");
    await editor.status.getByText("es.po: name score 0").waitFor();
    assert.ok(existsSync(trace));
    await editor.openFile("notes.txt");
    await editor.status.waitFor({ state: "detached" });
  });

  for (const [name, files] of Object.entries(FORMATS)) {
    test(`it checks ${name} in a project below the opened folder`, async () => {
      const folder = scratch();
      write(path.join(folder, "locale"), files);
      await editor.openFolder(folder);
      await editor.openFile(name);
      await editor.squiggles.first().waitFor({ state: "attached" });
      await editor.status.getByText("name score 0").waitFor();
    });
  }

  test("it checks files that are not open, and works again after its restart command", async () => {
    await editor.openFolder(scratch({ ...FORMATS["es.po"], "more.po": PO }));
    await editor.page.locator(".activitybar").getByRole("tab", { name: "Onoma" }).waitFor();
    await editor.command("Onoma: Check Whole Project");
    await editor.notification(/checked 2 files: 2 findings/).waitFor();
    await editor.problems(0, 2);

    await editor.command("Onoma: Restart");
    await editor.problems(0, 0);
    await editor.openFile("es.po");
    await editor.problems(0, 1);
  });
});
