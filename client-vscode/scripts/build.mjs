// Fills dist/ with what the .vsix carries: the bundled client, the server's wheel and its schemas.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { pip } from "./runtime.mjs";

/** The licence of each package that was bundled, which those licences ask us to pass on. */
function licences(inputs) {
  const packages = new Set(
    inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  return [...packages].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `== ${folder.replace(/.*node_modules\//, "")} ==\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});
writeFileSync("dist/third-party-licences.txt", licences(Object.keys(metafile.inputs)).join("\n"));
cpSync("../LICENSE", "LICENSE");
cpSync("../server/onoma/schemas", "dist/schemas", { recursive: true });

pip("wheel", "--no-deps", "--wheel-dir", "dist", "..");
