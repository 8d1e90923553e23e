// Finding and running programs in a way that an opened folder cannot influence.
import { execFile } from "node:child_process";
import { accessSync, constants, realpathSync } from "node:fs";
import * as path from "node:path";
import { t } from "../language";

/** What a program is run with. */
export interface Surroundings {
  /** A folder of the extension's own, since Python and Windows both look for code in the current one. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  log: (line: string) => void;
}

export interface Command {
  file: string;
  args: string[];
}

/** A failure whose message is written for the user. */
export class SetupError extends Error {}

export const WINDOWS = process.platform === "win32";

/** Where Python may write for the extension. The Microsoft Store's hides what it writes under AppData. */
export function ownFolder(
  storage: string,
  editor: string,
  home: string,
  paths: path.PlatformPath = path,
): string {
  return paths === path.win32 ? paths.join(home, ".onoma", editor) : storage;
}

/** -I keeps the current folder, the user's packages and Python's variables off the module path. */
export function onomaIn(python: string): Command {
  return { file: python, args: ["-I", "-m", "onoma"] };
}

function resolved(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}

function contains(folder: string, file: string, paths: path.PlatformPath): boolean {
  const relative = paths.relative(folder, file);
  return relative.split(paths.sep)[0] !== ".." && !paths.isAbsolute(relative);
}

/** The environment without Python's variables, and without entries of PATH that the workspace could fill. */
export function safeEnvironment(
  env: NodeJS.ProcessEnv,
  workspace: string[],
  home: string,
  paths: path.PlatformPath = path,
): NodeJS.ProcessEnv {
  // Someone who opens their own home folder still means the programs installed in it.
  const foreign = workspace
    .filter((folder) => !contains(resolved(folder), resolved(home), paths))
    .flatMap((folder) => [folder, resolved(folder)]);
  const isSafe = (entry: string) =>
    paths.isAbsolute(entry) &&
    !foreign.some((folder) => contains(folder, entry, paths) || contains(folder, resolved(entry), paths));

  // Windows spells it Path, and allows quotes around an entry.
  const isPath = (name: string) => name.toUpperCase() === "PATH";
  const search = env.PATH ?? Object.entries(env).find(([name]) => isPath(name))?.[1] ?? "";
  const entries = search.split(paths.delimiter).map((entry) => entry.replace(/^"(.*)"$/, "$1"));
  const others = Object.entries(env).filter(([name]) => !isPath(name) && !/^PYTHON/i.test(name));
  return { ...Object.fromEntries(others), PATH: entries.filter(isSafe).join(paths.delimiter) };
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The full path of every program on PATH that has one of these names, in the order of the names. */
export function onPath(names: string[], { env }: Surroundings): string[] {
  const folders = (env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const files = names.flatMap((name) =>
    folders.map((folder) => path.join(folder, WINDOWS ? `${name}.exe` : name)),
  );
  return [...new Set(files)].filter(isExecutable);
}

/** The program that a setting names. Quotes are dropped, since Windows' "Copy as path" adds them. */
export function configuredProgram(setting: string, value: string, home: string): string {
  const file = value
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/^~(?=[/\\])/, () => home);
  if (!path.isAbsolute(file)) {
    throw new SetupError(
      t("The setting {setting} must be a full path, but it is “{value}”.", { setting, value }),
    );
  }
  return file;
}

/** Runs a command to its end, without a shell, and returns what it printed. A failure's message holds its errors. */
export function run(
  { file, args }: Command,
  { cwd, env, log }: Surroundings,
  limit: { signal: AbortSignal } | { timeout: number },
): Promise<string> {
  log(`> ${[file, ...args].join(" ")}`);
  return new Promise((resolve, reject) => {
    execFile(file, args, { cwd, env, windowsHide: true, ...limit }, (error, stdout, stderr) => {
      const output = `${stdout}${stderr}`.trim() || error?.message;
      if (output) log(output);
      if (error) reject(new Error(output, { cause: error }));
      else resolve(stdout);
    });
  });
}

/** Generous, because a virus scanner can hold up a program's first start. */
const ANSWER_TIMEOUT_MS = 60_000;

/** Whether `command --version` says that it is this product, in at least this major and minor version. */
export async function isAtLeast(
  product: string,
  least: string,
  command: Command,
  surroundings: Surroundings,
): Promise<boolean> {
  const asking = { file: command.file, args: [...command.args, "--version"] };
  const answer = await run(asking, surroundings, { timeout: ANSWER_TIMEOUT_MS }).catch(() => "");
  const [name, version = ""] = answer.trim().split(" ");
  const [major = 0, minor = 0] = version.split(".").map((part) => parseInt(part));
  const [leastMajor = 0, leastMinor = 0] = least.split(".").map(Number);
  return name === product && (major > leastMajor || (major === leastMajor && minor >= leastMinor));
}
