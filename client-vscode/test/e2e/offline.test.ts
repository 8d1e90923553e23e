import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { scratch } from "../scratch";
import { program } from "./code-server";
import { copyOfExample, Editor } from "./editor";

test("the Linux package works with no Python on PATH, and prefers its own to another Onoma", async (t) => {
  const bin = scratch({ onoma: "#!/bin/sh\necho onoma 999.0.0\n" });
  // What code-server's launcher runs.
  for (const name of ["dirname", "readlink", "uname"]) symlinkSync(program(name), path.join(bin, name));
  const editor = await Editor.start({ vsix: "onoma-linux-x64.vsix", env: { PATH: bin } });
  t.after(() => editor.close());

  const folder = copyOfExample("ruth");
  const read = () => readFileSync(path.join(folder, "08RUT.usfm"), "utf8");
  const draft = read();
  await editor.openFolder(folder);
  await editor.openFile("08RUT.usfm");
  await editor.problems(1, 4);
  await editor.goTo("Boaz, the husband", draft);
  await editor.quickFix(/^Replace with “Elimelech”$/);
  await editor.problems(1, 3);
  await editor.save();
  assert.equal(read(), draft.replace("Then Boaz,", "Then Elimelech,"));

  await editor.command("Onoma: Open Report");
  const report = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await report.getByText("Baoz").first().waitFor();
});
