import { mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { t } from "../language";
import { findCarried, findInstalled } from "./discovery";
import { OwnCopy } from "./own-copy";
import { configuredProgram, ownFolder, safeEnvironment, SetupError, type Surroundings } from "./programs";

/** Both settings have machine scope, so VS Code ignores a workspace's values for them. */
function programSetting(key: "path" | "python"): string | undefined {
  const value = vscode.workspace.getConfiguration("onoma").get<string>(key);
  return value?.trim() ? configuredProgram(`onoma.${key}`, value, homedir()) : undefined;
}

export function workingFolder(context: vscode.ExtensionContext): string {
  const folder = ownFolder(context.globalStorageUri.fsPath, vscode.env.uriScheme, homedir());
  mkdirSync(folder, { recursive: true });
  return folder;
}

function carriedWheel(context: vscode.ExtensionContext): string {
  const folder = context.asAbsolutePath("dist");
  const wheel = readdirSync(folder).find((name) => name.endsWith(".whl"));
  if (!wheel)
    throw new SetupError(t("A part of the Onoma extension is missing. Install the extension again."));
  return path.join(folder, wheel);
}

async function installWithProgress(copy: OwnCopy, title: string): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  await vscode.window.withProgress(options, async (progress, token) => {
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    try {
      await copy.install({
        python: programSetting("python"),
        report: (message) => progress.report({ message }),
        signal: cancellation.signal,
      });
    } catch (error) {
      throw token.isCancellationRequested ? new vscode.CancellationError() : error;
    }
  });
}

/** How to start the server, or undefined if it would first have to be installed without the user's consent. */
export async function locateServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  mayInstall: boolean,
): Promise<Executable | undefined> {
  const workspace = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const surroundings: Surroundings = {
    cwd: workingFolder(context),
    env: safeEnvironment(process.env, workspace, homedir()),
    log: (line) => log.info(line),
  };
  log.info(`PATH, without relative entries and those in the workspace: ${surroundings.env.PATH ?? ""}`);

  const copy = new OwnCopy(carriedWheel(context), surroundings);
  const configured = programSetting("path");
  let command = configured
    ? undefined
    : await findCarried(context.asAbsolutePath("dist/python"), copy.version, surroundings);
  command ??= await findInstalled(configured, copy.version, surroundings);
  if (!command) {
    const state = await copy.state();
    if (state === "absent" && !mayInstall) return undefined;
    if (state !== "ready")
      await installWithProgress(copy, state === "absent" ? t("Installing Onoma") : t("Updating Onoma"));
    command = copy.command;
  }
  log.info(`Using ${command.file}`);
  const { cwd, env } = surroundings;
  return { command: command.file, args: [...command.args, "serve"], options: { cwd, env } };
}
