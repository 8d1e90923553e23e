// What the status bar and the Names view say.
import { t } from "./language";
import type { Name, Score, Verse } from "./protocol";

const SPELLINGS_SHOWN = 8;

function standing(state: Name["state"]): { label: string; meaning: string } {
  return {
    decided: { label: t("decided"), meaning: t("Your team has decided how this name is rendered.") },
    sure: {
      label: t("sure guess"),
      meaning: t("The rendering is a guess from the draft, on good evidence."),
    },
    weak: {
      label: t("weak guess"),
      meaning: t("The rendering is a guess, on little evidence or among rival spellings."),
    },
    unknown: {
      label: t("no rendering found"),
      meaning: t("No word of the draft was recognised as this name."),
    },
    ignored: {
      label: t("not checked"),
      meaning: t("This name is not checked. Its entry in the names table says so."),
    },
  }[state];
}

export function kindName(kind: string): string {
  const kinds: Record<string, string> = {
    person: t("person"),
    place: t("place"),
    group: t("group"),
    deity: t("deity"),
    organisation: t("organisation"),
    term: t("term"),
    title: t("title"),
  };
  return kinds[kind] ?? kind;
}

function problemName(code: string): string {
  const problems: Record<string, string> = {
    "missing-name": t("missing name"),
    "inserted-name": t("inserted name"),
    "wrong-name": t("wrong name"),
    "misspelled-name": t("misspelled name"),
    "rejected-rendering": t("rejected rendering"),
    "untranslated-name": t("untranslated name"),
  };
  return problems[code] ?? code;
}

/** Languages with more plural forms put the figure after a label. */
export function findingCount(count: number): string {
  return count === 1 ? t("1 finding") : t("{count} findings", { count });
}

/** Keeps a right-to-left word from reordering the figures beside it. */
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}

/** VS Code makes [a](command:b) in a notification a link that runs b, and $(a) in a label an icon. */
export function literal(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

/** Rounded down, so that 100 means that nothing is amiss. */
function figure(nameScore: number): number {
  return Math.floor(nameScore * 10 + 1e-9) / 10;
}

export function scoreText(score: Score): string {
  const label = literal(score.label);
  if (score.learning) return `$(sync~spin) ${label}: ${t("learning names")}`;
  if (score.nameScore === null) return `$(tag) ${label}: ${t("no names to check")}`;
  const findings = score.findings ? ` $(warning) ${score.findings}` : "";
  return `$(tag) ${label}: ${t("name score {score}", { score: figure(score.nameScore) })}${findings}`;
}

export function scoreTooltip(score: Score): string {
  if (score.learning) return t("Onoma is learning how this translation renders each name.");
  if (score.nameScore === null) return t("Onoma knows of no names in the source of the text drafted here.");
  return [
    t("Name score {score} of 100", { score: figure(score.nameScore) }),
    t("Rendered: {matched} of {names}. Missing: {missing}. Inserted: {inserted}.", {
      matched: score.matched,
      names: score.sourceNames,
      missing: score.missing,
      inserted: score.inserted,
    }),
    t("{findings} to look at.", { findings: findingCount(score.findings) }),
    t("A pronoun in place of a name lowers the score too, so a good translation seldom reaches 100."),
    t("Click to list the names."),
  ].join("\n");
}

/** Each name's label. Names that are spelled alike are told apart by their source words. */
export function nameLabels(names: Name[]): (name: Name) => string {
  const uses = new Map<string, number>();
  for (const { name } of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  return ({ name, lemma }) => {
    // Outside English, a name may be the draft's own word, in any script.
    const label = /\p{Script=Latin}/u.test(name) ? name : isolated(name);
    return uses.get(name) === 1 || !lemma || lemma === name ? label : `${label} ${isolated(lemma)}`;
  };
}

export function nameRendering(name: Name): string {
  return name.rendering ? `→ ${isolated(name.rendering)}` : "";
}

export function nameStanding(name: Name): string {
  const findings = name.findings ? findingCount(name.findings) : "";
  return [findings, standing(name.state).label].filter(Boolean).join(" · ");
}

export function nameDescription(name: Name): string {
  return [nameRendering(name), nameStanding(name)].filter(Boolean).join(" · ");
}

export function nameTooltip(name: Name): string {
  const list = (title: string, spellings: Name["spellings"]) => {
    const shown = spellings.slice(0, SPELLINGS_SHOWN).map(({ text, uses }) => `${isolated(text)} (${uses})`);
    const rest = spellings.length - shown.length;
    return shown.length
      ? `${title}: ${shown.join(", ")}${rest ? ` ${t("and {rest} more", { rest })}` : ""}`
      : "";
  };
  return [
    [name.name, name.lemma === name.name ? "" : name.lemma, kindName(name.kind), name.id]
      .filter(Boolean)
      .map(isolated)
      .join(" · "),
    nameDescription(name),
    standing(name.state).meaning,
    t("Rendered in {rendered} of {expected} places.", { rendered: name.rendered, expected: name.expected }),
    list(
      t("Forms"),
      name.spellings.filter(({ rival }) => !rival),
    ),
    list(
      t("Rival spellings"),
      name.spellings.filter(({ rival }) => rival),
    ),
  ]
    .filter(Boolean)
    .join("\n");
}

export function needsAttention(verse: Verse): boolean {
  return verse.finding?.severity === "warning" || verse.finding?.severity === "error";
}

export function verseDescription({ found, finding }: Verse): string {
  const problem = finding && problemName(finding.code);
  return [found && isolated(found), problem].filter(Boolean).join(" · ") || t("not named here");
}
