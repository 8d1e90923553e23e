// Real VS Code, as code-server runs it, with the packaged extension and a user's folder of its own.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";
import { onPath } from "../../src/launch/programs";
import { EXTENSION, scratch } from "../scratch";

const USER_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.startupEditor": "none",
  "workbench.enableExperiments": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "editor.minimap.enabled": false,
};

export function program(name: string): string {
  const [file] = onPath([name], { cwd: ".", env: process.env, log: () => undefined });
  if (!file) throw new Error(`The end-to-end tests need ${name} on PATH. See docs/vscode.md.`);
  return file;
}

export interface Setup {
  /** Variables for the editor, and so for the extension. */
  env?: NodeJS.ProcessEnv;
  settings?: Record<string, unknown>;
  vsix?: string;
}

export class CodeServer {
  private readonly launcher = program("code-server");
  private readonly env: NodeJS.ProcessEnv;
  private readonly folders: string[];
  private process: ChildProcess | undefined;

  constructor({ env = {}, settings = {}, vsix = "onoma.vsix" }: Setup) {
    const home = scratch({
      "data/User/settings.json": JSON.stringify(USER_SETTINGS),
      "data/Machine/settings.json": JSON.stringify(settings),
    });
    this.folders = ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`];
    this.env = {
      ...process.env,
      ...env,
      // The launcher needs the Node.js that came with it.
      PATH: [path.dirname(this.launcher), env.PATH ?? process.env.PATH].join(path.delimiter),
      // Keeps VS Code from replacing PATH with that of a login shell.
      VSCODE_CLI: "1",
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: `${home}/config`,
      XDG_DATA_HOME: `${home}/share`,
      ONOMA_CACHE_DIR: `${home}/cache`,
    };
    execFileSync(this.launcher, [...this.folders, "--install-extension", path.join(EXTENSION, vsix)], {
      env: this.env,
      stdio: "pipe",
    });
    process.on("exit", () => this.kill());
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  }

  /** Starts it on a free port of the loopback address, and returns its address. */
  start(): Promise<string> {
    const switches = ["telemetry", "update-check", "workspace-trust", "proxy"].map(
      (name) => `--disable-${name}`,
    );
    const args = ["--bind-addr", "127.0.0.1:0", "--auth", "none", ...switches, ...this.folders];
    const child = spawn(this.launcher, args, { env: this.env, detached: true });
    this.process = child;
    return new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk: Buffer) => {
        output += chunk.toString();
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec(output)?.[1];
        if (address) resolve(address);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("exit", () => reject(new Error(`code-server ended:\n${output}`)));
    });
  }

  async stop(): Promise<void> {
    const ended = this.process?.exitCode === null ? once(this.process, "exit") : undefined;
    this.kill();
    await ended;
  }

  /** Ends the whole group, since the extension host and the language server outlive the browser. */
  private kill(): void {
    const group = this.process?.pid;
    this.process = undefined;
    try {
      if (group) process.kill(-group, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}
