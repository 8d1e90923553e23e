// Whether there is a reason to start the server. Once it runs, it decides for itself what to check.
import { readdir, readFile, stat } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import * as path from "node:path";
import { PROJECT_FILES, SCRIPTURE_FILES } from "./formats";

export const OWN_FILES = "**/{onoma,names,names.*}.yaml";

const NAMES_TABLE = /^names(\.[\w@-]+)?\.yaml$/;
const TABLE_KEYS = /^\W{0,4}(concepts\b|version:\s*\d+\s*$)/m;
/** Toolbox dictionaries are .sfm files too, but they have neither books nor verses. */
const SCRIPTURE = /\\id\s+[0-9a-z]{3}\b|\\v\s+\d|<usx[\s>]|"USJ"|"cells"\s*:/i;
const LARGEST_PEEKED_BYTES = 64 * 2 ** 20;

function hasExtension(file: string, extensions: string[]): boolean {
  return extensions.includes(path.extname(file).slice(1).toLowerCase());
}

/** A file's text, good enough to look for ASCII in whatever its encoding: the zeros of UTF-16 are dropped. */
async function peek(file: string): Promise<string> {
  const status = await stat(file).catch(() => undefined);
  if (!status?.isFile() || status.size > LARGEST_PEEKED_BYTES) return "";
  return (await readFile(file, "latin1").catch(() => "")).replaceAll("\0", "");
}

async function marksProject(file: string): Promise<boolean> {
  const name = path.basename(file).toLowerCase();
  // Other programs use these names as well.
  if (name === "settings.xml") return (await peek(file)).includes("<ScriptureText");
  if (name === "manifest.json") return (await peek(file)).includes('"target_language"');
  if (NAMES_TABLE.test(name)) {
    const text = await peek(file);
    // A table that was only just begun has nothing in it but comments.
    return TABLE_KEYS.test(text) || !/^[ \t]*[^\s#]/m.test(text);
  }
  return name === "onoma.yaml" || name === "vref.txt";
}

async function holds(folder: string, test: (file: string) => Promise<boolean>): Promise<boolean> {
  for (const name of await readdir(folder).catch(() => [])) {
    if (await test(path.join(folder, name))) return true;
  }
  return false;
}

async function isInProject(file: string): Promise<boolean> {
  const folder = path.dirname(file);
  // A table left in a folder that holds everything does not claim what lies below it.
  const isTop = [folder, homedir(), tmpdir()].some((top) => !path.relative(top, path.dirname(folder)));
  return (await holds(folder, marksProject)) || (!isTop && isInProject(folder));
}

export function isScripture(text: string): boolean {
  return SCRIPTURE.test(text);
}

/** Whether a file that is open in the editor is a translation, a names table or Onoma's settings. */
export async function isTranslationFile(
  file: string,
  languageId: string,
  text: () => string,
): Promise<boolean> {
  if (languageId === "usfm" || hasExtension(file, SCRIPTURE_FILES)) return isScripture(text());
  if (await marksProject(file)) return true;
  return (languageId === "plaintext" || hasExtension(file, PROJECT_FILES)) && isInProject(file);
}

/** Whether a folder is itself a project, or holds books of Scripture. */
export function isTranslationFolder(folder: string): Promise<boolean> {
  return holds(folder, async (file) =>
    hasExtension(file, SCRIPTURE_FILES) ? isScripture(await peek(file)) : marksProject(file),
  );
}
