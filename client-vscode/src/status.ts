import * as vscode from "vscode";
import { t } from "./language";
import type { Server } from "./server";
import { isTranslation } from "./triggers";
import { scoreText, scoreTooltip } from "./wording";

type Status = Pick<vscode.StatusBarItem, "text" | "tooltip" | "command">;

const starting = (): Status => ({
  text: "$(sync~spin) Onoma",
  tooltip: t("Onoma is starting."),
  command: "onoma.names.focus",
});
const stopped = (): Status => ({
  text: `$(circle-slash) ${t("Onoma is off")}`,
  tooltip: t("Names are not being checked. Click to start Onoma."),
  command: "onoma.restart",
});

async function statusOf(
  server: Server,
  document: vscode.TextDocument | undefined,
): Promise<Status | undefined> {
  if (!document || server.state === "idle" || !server.follows(document)) return undefined;
  if (server.state !== "running") {
    const status = server.state === "starting" ? starting() : stopped();
    return (await isTranslation(document)) ? status : undefined;
  }
  const score = await server.request("onoma/score", { uri: document.uri.toString() }).catch(() => null);
  return score
    ? { text: scoreText(score), tooltip: scoreTooltip(score), command: "onoma.names.focus" }
    : undefined;
}

/** Keeps the open book's name score in the status bar. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("score", vscode.StatusBarAlignment.Left);
  item.name = "Onoma Name Score";
  let latest = 0;
  const update = async () => {
    const turn = ++latest;
    const status = await statusOf(server, vscode.window.activeTextEditor?.document);
    if (turn !== latest) return;
    if (status) Object.assign(item, status).show();
    else item.hide();
  };
  return vscode.Disposable.from(
    item,
    server.onRefresh(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}
