// The wheel that the extension carries, installed in a Python environment of its own.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { t } from "../language";
import {
  type Command,
  isAtLeast,
  onomaIn,
  onPath,
  run,
  SetupError,
  type Surroundings,
  WINDOWS,
} from "./programs";

const LEAST_PYTHON = "3.11";
const PYTHON_NAMES = WINDOWS
  ? ["py", "python", "python3"]
  : ["python3", "python", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11"];
const LOCK_RETRY_MS = 500;

export interface Installation {
  /** The Python that the user configured, if any. */
  python: string | undefined;
  report: (step: string) => void;
  signal: AbortSignal;
}

/** The likely cause of a failed installation, in plain words, from what Python printed. */
export function explainFailure(output: string): string {
  if (/ensurepip|No module named '?venv/.test(output)) {
    return t("This Python cannot make environments. On Debian or Ubuntu, install the package python3-venv.");
  }
  if (/No space left|not enough space|Disk quota/i.test(output)) return t("The disk is full.");
  if (/connection broken|ConnectionError|ProxyError|SSLError|timed out/i.test(output)) {
    return t("Its libraries could not be downloaded. Connect to the internet and try again.");
  }
  if (/No matching distribution/.test(output)) {
    return t("A library that it needs was not found for this Python. The log names it.");
  }
  return output.trim().split("\n").at(-1) ?? "";
}

export class OwnCopy {
  readonly command: Command;
  private readonly folder: string;
  private readonly python: string;
  /** Holds the digest of the wheel that was last installed in full. */
  private readonly receipt: string;

  constructor(
    private readonly wheel: string,
    private readonly surroundings: Surroundings,
  ) {
    this.folder = path.join(surroundings.cwd, "python");
    this.python = path.join(this.folder, WINDOWS ? "Scripts/python.exe" : "bin/python");
    this.receipt = path.join(surroundings.cwd, "installed");
    this.command = onomaIn(this.python);
  }

  /** The version of the wheel, which is the least that the extension works with. */
  get version(): string {
    return path.basename(this.wheel).split("-")[1] ?? "";
  }

  /** A stale copy came with another release of the extension, or has lost its Python. */
  async state(): Promise<"absent" | "stale" | "ready"> {
    if (!existsSync(this.receipt)) return "absent";
    const current = (await readFile(this.receipt, "utf8")) === (await this.digest());
    return current && (await this.runs()) ? "ready" : "stale";
  }

  /** Installs, updates or repairs the copy. An update keeps the libraries, so it seldom needs the network. */
  async install(installation: Installation): Promise<void> {
    const release = await this.lock(installation);
    try {
      if ((await this.state()) !== "ready") await this.fill(installation);
    } catch (error) {
      if (error instanceof SetupError) throw error;
      throw new SetupError(
        `${t("Onoma could not be installed.")} ${explainFailure((error as Error).message)}`,
      );
    } finally {
      await release().catch(() => undefined);
    }
  }

  private async fill({ python, report, signal }: Installation): Promise<void> {
    const runPython = (file: string, ...args: string[]) =>
      run({ file, args: ["-I", "-m", ...args] }, this.surroundings, { signal });
    const pip = (...args: string[]) =>
      runPython(this.python, "pip", "install", "--no-input", "--disable-pip-version-check", ...args);

    const hasPip = await runPython(this.python, "pip", "--version").then(Boolean, () => false);
    if (!hasPip) {
      report("Preparing Python…");
      await runPython(await this.findPython(python), "venv", "--clear", this.folder);
    }
    report("Unpacking…");
    await pip("--force-reinstall", "--no-deps", this.wheel);
    report(t("Downloading libraries…"));
    await pip("--only-binary", ":all:", this.wheel);
    if (!(await this.runs())) throw new Error(t("It does not start. The log has the details."));
    await writeFile(this.receipt, await this.digest());
  }

  private async findPython(configured: string | undefined): Promise<string> {
    for (const file of configured ? [configured] : onPath(PYTHON_NAMES, this.surroundings)) {
      if (await isAtLeast("Python", LEAST_PYTHON, { file, args: [] }, this.surroundings)) return file;
    }
    throw new SetupError(
      configured
        ? t("The setting onoma.python names {configured}, which is not Python {least} or later.", {
            configured,
            least: LEAST_PYTHON,
          })
        : t(
            "Onoma needs Python {least} or later, and none was found. Install it from python.org, then close and reopen VS Code.",
            { least: LEAST_PYTHON },
          ),
    );
  }

  /** After an update of the extension, every open window comes here at once. */
  private async lock({ report, signal }: Installation): Promise<() => Promise<void>> {
    const onCompromised = (error: Error) => this.surroundings.log(error.message);
    for (;;) {
      try {
        return await lock(this.folder, { realpath: false, onCompromised });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
        report(t("Waiting for another window…"));
        await sleep(LOCK_RETRY_MS, undefined, { signal });
      }
    }
  }

  private runs(): Promise<boolean> {
    return isAtLeast("onoma", this.version, this.command, this.surroundings);
  }

  private async digest(): Promise<string> {
    return createHash("sha256")
      .update(await readFile(this.wheel))
      .digest("hex");
  }
}
