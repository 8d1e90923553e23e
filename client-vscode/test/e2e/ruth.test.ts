// One sitting with the example. Each step builds on the one before.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { after, before, describe, test } from "node:test";
import { copyOfExample, Editor, eventually } from "./editor";

describe("settling the names of the example", () => {
  const folder = copyOfExample("ruth");
  const read = (name: string) => readFileSync(path.join(folder, name), "utf8");
  const BOOK = "08RUT.usfm";
  const draft = read(BOOK);
  const score = async () => Number(/name score ([\d.]+)/.exec(await editor.status.innerText())?.[1]);
  let editor: Editor;

  before(async () => {
    editor = await Editor.start();
    await editor.openFolder(folder);
  });
  after(() => editor.close());

  test("the mistakes are underlined, and the book has a score", async () => {
    await editor.openFile(BOOK);
    await editor.squiggles.first().waitFor({ state: "attached" });
    await editor.problems(1, 4);
    await editor.status.getByText(/RUT: name score \d/).waitFor();
  });

  test("the hover explains a finding, and measures its verse", async () => {
    await editor.goTo("Boaz, the husband", draft);
    assert.match(await editor.hover(/density/i), /Elimelech/);
  });

  test("a quick fix changes the name and nothing else, and the score rises", async () => {
    const scoreBefore = await score();
    await editor.quickFix(/^Replace with “Elimelech”$/);
    await editor.problems(1, 3);
    await editor.save();
    assert.equal(read(BOOK), draft.replace("Then Boaz,", "Then Elimelech,"));
    await eventually(async () => assert.ok((await score()) > scoreBefore));
  });

  test("a dismissal reaches the table, and holds after a restart", async () => {
    await editor.goTo("one of them kissed", read(BOOK));
    await editor.quickFix(/^Dismiss here/);
    await editor.problems(1, 2);
    await eventually(() => assert.match(read("names.yaml"), /# the divine name[^]*RUT 1:14/));

    await editor.restart();
    await editor.openFolder(folder);
    await editor.openFile(BOOK);
    await editor.status.getByText(/name score/).waitFor();
    await editor.problems(1, 2);
  });

  test("a decision is saved also when the table is open", async () => {
    await editor.openFile("names.yaml");
    await editor.openFile(BOOK);
    await editor.goTo("Boaz. Suppose", read(BOOK));
    await editor.quickFix(/^Dismiss here/);
    await editor.problems(1, 1);
    await eventually(() => assert.match(read("names.yaml"), /RUT 1:12/));
  });

  test("the Names view leads from a name to its verse", async () => {
    await editor.status.click();
    await editor.row(/^Boaz: .*Boaz.* 1 finding · decided/).click();
    await editor.row(/^RUT 2:8: .*Baoz.* misspelled name/).click();
    const line = draft.split("\n").findIndex((text) => text.includes("Baoz")) + 1;
    await editor.page
      .locator(".statusbar")
      .getByText(new RegExp(`Ln ${line},.*4 selected`))
      .waitFor();
    await editor.row(/^Boaz:/).click();
  });

  test("the Names view approves one guess, then all the sure ones", async () => {
    const naomi = editor.row(/^Naomi: .*sure guess/);
    await naomi.hover();
    await naomi.getByRole("button", { name: "Approve This Guess" }).click();
    await editor.row(/^Naomi: .*decided/).waitFor();
    await eventually(() => assert.match(read("names.yaml"), /rendering: Naomi/));
    assert.doesNotMatch(read("names.yaml"), /rendering: Ruth/);

    await editor.command("Onoma: Approve All Sure Guesses");
    await editor.page.getByRole("dialog").getByRole("button", { name: "Approve", exact: true }).click();
    await editor.row(/^Ruth: .*decided/).waitFor();
    await eventually(() => assert.match(read("names.yaml"), /rendering: Ruth/));
  });

  test("the Names view sets a rendering that the draft does not have yet", async () => {
    const mahlon = editor.row(/^Mahlon:/);
    await mahlon.hover();
    await mahlon.getByRole("button", { name: "Choose Rendering…" }).click();
    await editor.page.getByRole("option", { name: "Another spelling…" }).click();
    await editor.page.getByText("Press 'Enter' to confirm").waitFor();
    await editor.page.keyboard.type("Machlon\n");
    await eventually(() => assert.match(read("names.yaml"), /rendering: Machlon/));
  });

  test("a new book is checked before it is saved", async () => {
    await editor.command("File: New Untitled Text File");
    await editor.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
    await editor.status.waitFor({ state: "detached" });
    await editor.page.keyboard.insertText("\\id RUT\n\\c 3\n\\v 1 Then Boaz said to her.");
    await editor.status.getByText("RUT: name score 0").waitFor();
    await editor.squiggles.first().waitFor({ state: "attached" });
    await editor.command("View: Revert and Close Editor");
  });

  test("the report opens in a tab, and can be saved", async () => {
    await editor.command("Onoma: Open Report");
    const report = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await report.getByText("Baoz").first().waitFor();

    await editor.page.getByRole("button", { name: "Save Report As…" }).click();
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await eventually(() => assert.match(read("names-report.html"), /^<!doctype html>[^]*Baoz/i));
  });
});
