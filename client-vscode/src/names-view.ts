import * as vscode from "vscode";
import { t } from "./language";
import type { Name, Project, Verse } from "./protocol";
import type { Server } from "./server";
import {
  nameDescription,
  nameLabels,
  nameRendering,
  nameStanding,
  nameTooltip,
  needsAttention,
  verseDescription,
} from "./wording";

const STATE_ICONS: Record<Name["state"], string> = {
  decided: "pass-filled",
  sure: "circle-large-outline",
  weak: "question",
  unknown: "dash",
  ignored: "eye-closed",
};
/** Listing every name takes the server too long to do it for each key. */
const PAUSE_MS = 1200;
const WARNING = new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));

class ProjectItem extends vscode.TreeItem {
  constructor(readonly project: Project) {
    super(project.label, vscode.TreeItemCollapsibleState.Expanded);
    this.id = project.uri;
    this.description = t("Names: {count}", { count: project.names.length });
  }
}

export class NameItem extends vscode.TreeItem {
  constructor(
    readonly project: Project,
    readonly name: Name,
    label: string,
  ) {
    // The view's search looks only at labels.
    super(`${label} ${nameRendering(name)}`.trim(), vscode.TreeItemCollapsibleState.Collapsed);
    // A lasting id keeps the row open when the list is refreshed.
    this.id = `${project.uri} ${name.id}`;
    this.description = nameStanding(name);
    this.tooltip = nameTooltip(name);
    this.iconPath = name.findings ? WARNING : new vscode.ThemeIcon(STATE_ICONS[name.state]);
    this.contextValue = `name-${name.state}`;
    this.accessibilityInformation = { label: `${label}: ${nameDescription(name)}` };
  }
}

class VerseItem extends vscode.TreeItem {
  constructor(verse: Verse) {
    super(verse.ref);
    const { range } = verse.location;
    // Where the name is absent the range is the verse's marker, which typing must not replace.
    const [start, end] = [verse.found ? range.start : range.end, range.end];
    const selection = new vscode.Range(start.line, start.character, end.line, end.character);
    this.description = verseDescription(verse);
    this.tooltip = verse.finding?.message;
    this.iconPath = needsAttention(verse) ? WARNING : new vscode.ThemeIcon(verse.finding ? "info" : "blank");
    this.command = {
      title: t("Go to the verse"),
      command: "vscode.open",
      arguments: [vscode.Uri.parse(verse.location.uri), { selection }],
    };
    this.accessibilityInformation = { label: `${verse.ref}: ${this.description}` };
  }
}

function namesOf(project: Project): NameItem[] {
  const label = nameLabels(project.names);
  return project.names.map((name) => new NameItem(project, name, label(name)));
}

/** Each name with its rendering, state and findings, and under it its verses. */
export function showNames(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  let isEmpty = true;
  let pause: NodeJS.Timeout | undefined;

  async function roots(): Promise<vscode.TreeItem[]> {
    if (isEmpty) view.message = t("Reading the translation…");
    const { projects } = await server.request("onoma/names", {});
    isEmpty = projects.every(({ names }) => !names.length);
    const isLearning = projects.some(({ learning }) => learning);
    view.message = isLearning ? t("Learning how the translation renders each name…") : undefined;
    view.description = projects.length === 1 ? projects[0]?.label : undefined;
    return projects.length === 1
      ? projects.flatMap(namesOf)
      : projects.map((project) => new ProjectItem(project));
  }

  async function versesOf({ project, name }: NameItem): Promise<vscode.TreeItem[]> {
    const verses = await server.request("onoma/verses", { uri: project.uri, id: name.id });
    // A common name has thousands of verses, so the few to look at come first.
    return verses
      .sort((a, b) => Number(needsAttention(b)) - Number(needsAttention(a)))
      .map((v) => new VerseItem(v));
  }

  async function getChildren(parent?: vscode.TreeItem): Promise<vscode.TreeItem[]> {
    if (parent instanceof ProjectItem) return namesOf(parent.project);
    if (server.state !== "running") {
      view.message = undefined;
      isEmpty = true;
      return [];
    }
    try {
      return await (parent instanceof NameItem ? versesOf(parent) : roots());
    } catch (error) {
      view.message = (error as Error).message;
      return [];
    }
  }

  const view: vscode.TreeView<vscode.TreeItem> = vscode.window.createTreeView("onoma.names", {
    treeDataProvider: { onDidChangeTreeData: changed.event, getTreeItem: (item) => item, getChildren },
  });
  return vscode.Disposable.from(
    view,
    changed,
    server.onRefresh(({ names }) => {
      clearTimeout(pause);
      if (names) changed.fire(undefined);
      else pause = setTimeout(() => changed.fire(undefined), PAUSE_MS);
    }),
    { dispose: () => clearTimeout(pause) },
  );
}
