import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { scratch, write } from "../scratch";
import { copyOfExample, Editor } from "./editor";

test("with only Python, the extension installs its wheel, and runs nothing from the workspace", async (t) => {
  const trace = path.join(scratch(), "ran");
  const module = `open(${JSON.stringify(trace)}, "w")\n`;
  const folder = copyOfExample("ruth");
  write(folder, {
    "bin/onoma": `#!/bin/sh\ntouch ${trace}\n`,
    ".vscode/settings.json": JSON.stringify({ "onoma.path": `${folder}/bin/onoma` }),
    "onoma/__init__.py": module,
    "sitecustomize.py": module,
    "pip.py": module,
  });
  const others = (process.env.PATH ?? "")
    .split(":")
    .filter((entry) => !existsSync(path.join(entry, "onoma")));
  const python = path.join(scratch(), "python3");
  const editor = await Editor.start({
    env: { PATH: ["bin", `${folder}/bin`, ...others].join(":"), PYTHONPATH: folder },
    settings: { "onoma.python": python },
  });
  t.after(() => editor.close());

  await editor.openFolder(folder);
  await editor
    .notification(/Install Onoma/)
    .getByRole("button", { name: "Install" })
    .click();
  const failure = editor.notification(/onoma.python names .* not Python 3.11 or later/);
  await failure.waitFor();

  const printInterpreter = "import os, sys; print(os.path.realpath(sys.executable))";
  symlinkSync(execFileSync("python3", ["-c", printInterpreter], { encoding: "utf8" }).trim(), python);
  await failure.getByRole("button", { name: "Try Again" }).click();
  // The first try's progress, which reached no step, may still be showing.
  const progress = editor.notification(/Installing Onoma: /).first();
  await progress.waitFor();
  await progress.waitFor({ state: "detached", timeout: 600_000 });
  await editor.openFile("08RUT.usfm");
  await editor.problems(1, 4);

  await editor.restart();
  await editor.openFolder(folder);
  await editor.openFile("08RUT.usfm");
  await editor.problems(1, 4);
  assert.ok(!existsSync(trace));
});
