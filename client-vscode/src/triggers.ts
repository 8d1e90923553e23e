// When the server is started: at the first sight of a translation, and again when the choice of program may change.
import * as vscode from "vscode";
import type { Server } from "./server";
import { isScripture, isTranslationFile, isTranslationFolder, OWN_FILES } from "./translations";

export async function isTranslation(document: vscode.TextDocument): Promise<boolean> {
  const { uri, languageId } = document;
  if (uri.scheme === "untitled") return languageId === "usfm" && isScripture(document.getText());
  return uri.scheme === "file" && isTranslationFile(uri.fsPath, languageId, () => document.getText());
}

export function startWhenNeeded(server: Server): vscode.Disposable {
  const isIdle = () => server.state === "idle";
  const startIf = async (isNeeded: () => Promise<boolean>) => {
    if (isIdle() && (await isNeeded()) && isIdle()) await server.restart();
  };
  const consider = (document: vscode.TextDocument) => void startIf(() => isTranslation(document));
  const survey = () => {
    vscode.workspace.textDocuments.forEach(consider);
    for (const { uri } of vscode.workspace.workspaceFolders ?? [])
      void startIf(() => isTranslationFolder(uri.fsPath));
  };

  survey();
  const markers = vscode.workspace.createFileSystemWatcher(OWN_FILES);
  return vscode.Disposable.from(
    markers,
    markers.onDidCreate(survey),
    markers.onDidChange(survey),
    vscode.workspace.onDidChangeWorkspaceFolders(survey),
    vscode.workspace.onDidOpenTextDocument(consider),
    // A new book is empty when it is opened.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId === "usfm") consider(document);
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      const affectsProgram = ["onoma.path", "onoma.python"].some((key) => change.affectsConfiguration(key));
      if (affectsProgram && !isIdle()) void server.restart();
      else if (change.affectsConfiguration("onoma")) void server.reconfigure();
    }),
  );
}
