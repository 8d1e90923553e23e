// Packs dist/ for each system that is named, or for all: `npm run package -- universal win32-x64`.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { buildRuntime, TARGETS } from "./runtime.mjs";

const RUNTIME = "dist/python";
const ALL = ["universal", ...Object.keys(TARGETS)];

function pack(...args) {
  const always = ["package", "--no-dependencies", "--allow-missing-repository"];
  const options = { stdio: ["ignore", "ignore", "inherit"] };
  execFileSync(process.execPath, ["node_modules/@vscode/vsce/vsce", ...always, ...args], options);
  process.stdout.write(`Built ${args.at(-1)}\n`);
}

function packWithPython(name) {
  const wheel = readdirSync("dist").find((file) => file.endsWith(".whl"));
  try {
    buildRuntime(TARGETS[name], RUNTIME, join("dist", wheel));
    // The search for secrets is slow on thousands of published files. The universal package has ours.
    const unsearched = ["--allow-package-all-secrets", "--allow-package-env-file"];
    pack(...unsearched, "--target", name, "--out", `onoma-${name}.vsix`);
  } catch (error) {
    if (error.code !== "ENOENT" || error.path !== "micromamba") throw error;
    process.stderr.write(`onoma-${name}.vsix was not built: that needs micromamba on PATH.\n`);
    process.exitCode = 1;
  } finally {
    rmSync(RUNTIME, { recursive: true, force: true });
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  if (!ALL.includes(name)) throw new Error(`There is no package for ${name}. Choose from ${ALL.join(", ")}.`);
  if (name === "universal") pack("--out", "onoma.vsix");
  else packWithPython(name);
}
