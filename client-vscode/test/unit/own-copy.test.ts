import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as path from "node:path";
import { test } from "node:test";
import { explainFailure, OwnCopy } from "../../src/launch/own-copy";
import { run, WINDOWS } from "../../src/launch/programs";
import { scratch } from "../scratch";

/** A real wheel with no dependencies, whose program prints a version and a word. */
function wheelSaying(word: string): string {
  const folder = scratch({
    "onoma/__init__.py": "",
    "onoma/__main__.py": `print("onoma 1.0.0 ${word}")`,
    "onoma-1.0.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: onoma\nVersion: 1.0.0\n",
    "onoma-1.0.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "onoma-1.0.0.dist-info/RECORD": "",
  });
  const wheel = path.join(folder, "onoma-1.0.0-py3-none-any.whl");
  const zip = ["-m", "zipfile", "-c", wheel, "onoma", "onoma-1.0.0.dist-info"];
  execFileSync(WINDOWS ? "python" : "python3", zip, { cwd: folder });
  return wheel;
}

const installation = { python: undefined, report: () => undefined, signal: new AbortController().signal };

test("the copy is installed once, and updated offline when the extension carries another wheel", async () => {
  const logged: string[] = [];
  const surroundings = {
    cwd: scratch({ "onoma.py": 'print("shadow")', "venv.py": "raise SystemExit(1)" }),
    env: { ...process.env, PIP_NO_INDEX: "1" },
    log: (line: string) => logged.push(line),
  };
  const says = async (copy: OwnCopy) => (await run(copy.command, surroundings, installation)).trim();

  const first = new OwnCopy(wheelSaying("first"), surroundings);
  assert.equal(await first.state(), "absent");
  await Promise.all([first.install(installation), first.install(installation)]);
  assert.equal(await first.state(), "ready");
  assert.equal(await says(first), "onoma 1.0.0 first");

  const second = new OwnCopy(wheelSaying("second"), surroundings);
  assert.equal(await second.state(), "stale");
  await second.install(installation);
  assert.equal(await says(second), "onoma 1.0.0 second");
  assert.equal(logged.filter((line) => line.includes("-m venv")).length, 1);
});

test("an old Python is refused by name, and nothing counts as installed", { skip: WINDOWS }, async () => {
  const folder = scratch({ python3: "#!/bin/sh\necho Python 3.9.6\n" });
  const copy = new OwnCopy("onoma-1.0.0-py3-none-any.whl", {
    cwd: folder,
    env: { PATH: folder },
    log: () => undefined,
  });
  await assert.rejects(copy.install(installation), /needs Python 3.11 or later, and none was found/);
  await assert.rejects(copy.install({ ...installation, python: `${folder}/python3` }), /onoma.python names/);
  assert.equal(await copy.state(), "absent");
});

test("a failure is put in plain words", () => {
  const offline =
    "WARNING: Retrying after connection broken by 'NewConnectionError'\nERROR: No matching distribution";
  assert.match(explainFailure(offline), /Connect to the internet/);
  assert.match(
    explainFailure("not created successfully because ensurepip is not\navailable."),
    /python3-venv/,
  );
  assert.match(explainFailure("OSError: [Errno 28] No space left on device"), /disk is full/);
  assert.equal(explainFailure("Traceback\nPermissionError: denied\n"), "PermissionError: denied");
});
