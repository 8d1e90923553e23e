import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { describe, test } from "node:test";
import { findCarried, findInstalled } from "../../src/launch/discovery";
import { configuredProgram, ownFolder, safeEnvironment, WINDOWS } from "../../src/launch/programs";
import { EXTENSION, scratch } from "../scratch";

describe("the server's environment", () => {
  test("has no relative entry of PATH, and none in the workspace", () => {
    const PATH =
      ".::bin:/project:/project/.venv/bin:/usr/../project/bin:/project/..bin:/project-2/bin:/usr/bin";
    assert.equal(
      safeEnvironment({ PATH }, ["/project"], "/home/a", path.posix).PATH,
      "/project-2/bin:/usr/bin",
    );
  });

  test("follows the rules of Windows there", () => {
    const Path = String.raw`.;C:tools;c:\PROJECT\bin;"C:\Program Files\Python";D:\project`;
    assert.deepEqual(safeEnvironment({ Path }, ["C:\\project"], "C:\\Users\\a", path.win32), {
      PATH: String.raw`C:\Program Files\Python;D:\project`,
    });
  });

  test("sees through a link into the workspace", { skip: WINDOWS }, () => {
    const workspace = scratch({ "bin/onoma": "" });
    const link = path.join(scratch(), "link");
    symlinkSync(workspace, link);
    assert.equal(safeEnvironment({ PATH: `${link}/bin` }, [workspace], "/home/a").PATH, "");
    assert.equal(safeEnvironment({ PATH: `${workspace}/bin` }, [link], "/home/a").PATH, "");
  });

  test("keeps the user's programs when the workspace is their home folder", () => {
    const PATH = "/home/a/.local/bin";
    assert.equal(safeEnvironment({ PATH }, ["/home/a"], "/home/a", path.posix).PATH, PATH);
  });

  test("has none of Python's variables, and all the others", () => {
    const env = { PYTHONPATH: "/project", PythonHome: "/project", ONOMA_CACHE_DIR: "/cache" };
    assert.deepEqual(safeEnvironment(env, [], "/home/a"), { ONOMA_CACHE_DIR: "/cache", PATH: "" });
  });
});

describe("a setting that names a program", () => {
  test("may be quoted, or begin with ~", () => {
    assert.equal(configuredProgram("onoma.path", ' "/my tools/onoma" ', "/home/a"), "/my tools/onoma");
    assert.equal(configuredProgram("onoma.path", "~/bin/onoma", "/home/a"), "/home/a/bin/onoma");
  });

  test("may not be relative", () => {
    for (const value of ["onoma", "./onoma", ".venv/bin/onoma", "${workspaceFolder}/onoma"]) {
      assert.throws(
        () => configuredProgram("onoma.path", value, "/home/a"),
        /onoma.path must be a full path/,
      );
    }
  });

  test("cannot be set by a workspace", () => {
    const manifest = JSON.parse(readFileSync(path.join(EXTENSION, "package.json"), "utf8")) as {
      contributes: { configuration: { properties: Record<string, { scope?: string }> } };
    };
    const { properties } = manifest.contributes.configuration;
    assert.equal(properties["onoma.path"]?.scope, "machine");
    assert.equal(properties["onoma.python"]?.scope, "machine");
  });
});

test("on Windows, Python writes outside AppData", () => {
  const storage = String.raw`C:\Users\a\AppData\Roaming\Code\User\globalStorage\onoma.onoma`;
  assert.equal(
    ownFolder(storage, "vscode", "C:\\Users\\a", path.win32),
    String.raw`C:\Users\a\.onoma\vscode`,
  );
  assert.equal(ownFolder("/storage", "vscode", "/home/a", path.posix), "/storage");
});

test("the carried Python is used if it is there and runs", { skip: WINDOWS }, async () => {
  const find = (folder: string) =>
    findCarried(folder, "1.0.0", { cwd: folder, env: {}, log: () => undefined });
  const working = scratch({ "bin/python": "#!/bin/sh\necho onoma 1.0.0\n" });
  assert.equal((await find(working))?.file, path.join(working, "bin/python"));
  assert.equal(await find(scratch({ "bin/python": "#!/bin/sh\nexit 1\n" })), undefined);
  assert.equal(await find(scratch()), undefined);
});

describe("finding the user's Onoma", { skip: WINDOWS }, () => {
  const saying = (answer: string) => `#!/bin/sh\necho ${answer}\n`;
  const folder = scratch({
    "old/onoma": saying("onoma 1.9.0"),
    "other/onoma": saying("something 9.0.0"),
    "broken/onoma": "#!/bin/sh\nexit 1\n",
    "text/onoma": "not a program",
    "new/onoma": saying("onoma 1.10.2"),
    "newer/onoma": saying("onoma 2.0.0"),
  });
  const program = (name: string) => path.join(folder, name, "onoma");
  const find = async (configured: string | undefined, ...onPath: string[]) => {
    const env = { PATH: onPath.map((name) => path.join(folder, name)).join(":") };
    return (await findInstalled(configured, "1.10.0", { cwd: folder, env, log: () => undefined }))?.file;
  };

  test("prefers the configured one", async () => {
    assert.equal(await find(program("newer"), "new"), program("newer"));
  });

  test("takes the first on PATH that is Onoma and new enough", async () => {
    assert.equal(await find(undefined, "old", "other", "broken", "text", "new", "newer"), program("new"));
  });

  test("may find none", async () => {
    assert.equal(await find(undefined, "old"), undefined);
  });

  test("does not pass over a wrong setting", async () => {
    await assert.rejects(find(program("absent"), "new"), /onoma.path names .*absent/);
  });
});
