import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";

/** The extension's folder, seen from build/test. */
export const EXTENSION = path.resolve(__dirname, "../..");

export type Files = Record<string, string | Buffer>;

const root = realpathSync(mkdtempSync(path.join(tmpdir(), "onoma-test-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

/** Writes files into a folder. Those that begin with #! are programs. */
export function write(folder: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: content.toString().startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

/** A new folder with these files, which is removed when the tests end. */
export function scratch(files: Files = {}): string {
  return write(mkdtempSync(root + path.sep), files);
}
