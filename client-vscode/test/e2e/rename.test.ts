// Renaming a name in a project that has no table yet.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import * as path from "node:path";
import { after, before, describe, test } from "node:test";
import { copyOfExample, Editor, eventually } from "./editor";

describe("renaming a name", () => {
  const folder = copyOfExample("ruth");
  const [book, table] = [path.join(folder, "08RUT.usfm"), path.join(folder, "names.yaml")];
  const draft = readFileSync(book, "utf8");
  let editor: Editor;

  before(async () => {
    rmSync(table);
    editor = await Editor.start();
    await editor.openFolder(folder);
    await editor.openFile("08RUT.usfm");
    await editor.squiggles.first().waitFor({ state: "attached" });
  });
  after(() => editor.close());

  test("the changes are shown first, and made when they are confirmed", async () => {
    await editor.goTo("Naomi", draft);
    await editor.page.keyboard.press("F2");
    await editor.page.locator(".rename-box input:focus").fill("Noemi");
    await editor.page.keyboard.press("Enter");
    const preview = editor.page.locator(".bulk-edit-panel");
    await preview.getByRole("checkbox").first().waitFor();
    assert.ok(!existsSync(table));
    assert.equal(readFileSync(book, "utf8"), draft);
    await preview.getByRole("button", { name: "Apply" }).click();
    await eventually(() => assert.equal(readFileSync(book, "utf8"), draft.replaceAll("Naomi", "Noemi")));
    await eventually(() => assert.match(readFileSync(table, "utf8"), /rendering: Noemi/));
  });

  test("one undo restores the book and takes the new table away", async () => {
    await editor.openFile("08RUT.usfm");
    await editor.page.keyboard.press("Control+Z");
    await eventually(() => assert.ok(!existsSync(table)));
    await editor.save();
    assert.equal(readFileSync(book, "utf8"), draft);
  });
});
