// Notifications. They may quote a project's files, whose text must stay text.
import * as vscode from "vscode";
import { literal } from "./wording";

const SHOW = {
  information: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Shows a message with a button for each action, and does not wait for the user. */
export function notify(
  level: keyof typeof SHOW,
  message: string,
  actions: Record<string, () => unknown> = {},
): void {
  void SHOW[level](literal(message), ...Object.keys(actions)).then((choice) => choice && actions[choice]?.());
}

/** Registers a command that reports its own failure, in the failure's words. */
export function command(id: string, action: (...args: never[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: never[]) => {
    try {
      await action(...args);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) notify("error", (error as Error).message);
    }
  });
}
