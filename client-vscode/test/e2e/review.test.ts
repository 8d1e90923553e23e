// Settling a name in one step of the review, and taking a decision back.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { after, before, describe, test } from "node:test";
import { copyOfExample, Editor, eventually } from "./editor";

describe("the review", () => {
  const folder = copyOfExample("ruth");
  const [book, table] = [path.join(folder, "08RUT.usfm"), path.join(folder, "names.yaml")];
  const read = (file: string) => readFileSync(file, "utf8");
  const draft = read(book);
  let uses = 0;
  const varied = draft.replaceAll("Naomi", (name) => ["Noemi", "Noomi", "Noemi"][uses++ - 1] ?? name);
  let editor: Editor;

  before(async () => {
    writeFileSync(book, varied);
    editor = await Editor.start();
    await editor.openFolder(folder);
    await editor.openFile("08RUT.usfm");
    await editor.squiggles.first().waitFor({ state: "attached" });
  });
  after(() => editor.close());

  test("one step settles a name with three spellings, saves, and moves on", async () => {
    await editor.command("Onoma: Review Names");
    const page = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await page.getByRole("heading", { name: /^Naomi/ }).waitFor();
    assert.equal(await page.getByRole("radio").count(), 3);
    await page.getByRole("radio", { name: "Noemi" }).check();
    await page.locator("tr", { hasText: "Noomi" }).getByText("It becomes “Noemi”.").waitFor();
    await page.getByLabel("Note, with the reason").fill("As the church says it.");
    await page.getByRole("button", { name: "Preview and save" }).click();

    const preview = editor.page.locator(".bulk-edit-panel");
    await preview.getByRole("checkbox").first().waitFor();
    assert.equal(read(book), varied);
    await preview.getByRole("button", { name: "Apply" }).click();
    await page.getByText(`Saved. Places corrected: ${uses - 2}.`).waitFor();
    assert.equal(read(book), draft.replaceAll("Naomi", "Noemi"));
    assert.match(read(table), /rendering: Noemi[^]*note: As the church says it\./);
    assert.doesNotMatch(await page.getByRole("heading").innerText(), /Naomi/);
  });

  test("the hover shows the note", async () => {
    await editor.openFile("08RUT.usfm");
    await editor.goTo("Noemi", read(book));
    await editor.hover(/Note on Naomi: As the church says it/);
  });

  test("a dismissal is shown in the hover, and taken back from the menu", async () => {
    const before = read(table);
    await editor.goTo("Baoz", read(book));
    await editor.quickFix(/^Dismiss here/);
    await eventually(() => assert.match(read(table), /RUT 2:8/));
    await editor.hover(/Findings on Boaz are dismissed in RUT 2:8/);
    await editor.quickFix(/^Take back the dismissal of Boaz/);
    await eventually(() => assert.equal(read(table), before));
    await editor.hover(/looks like a misspelling of Boaz/);
  });

  test("the Names view follows an unsaved edit, and its search finds a rendering", async () => {
    await editor.status.click();
    await editor.row(/^Boaz: .*2 findings/).waitFor();
    await editor.openFile("08RUT.usfm");
    await editor.goTo("Baoz", read(book));
    await editor.quickFix(/^Replace with “Boaz”/);
    await editor.row(/^Boaz: .*1 finding/).click();
    await editor.page.keyboard.press("Control+Alt+F");
    await editor.page.locator(".monaco-tree-type-filter input").fill("Noemi");
    await editor
      .row(/^Naomi:/)
      .locator(".highlight", { hasText: "Noemi" })
      .waitFor();
  });
});
