// What the status bar and the Names view say.
import type { Name, Score, Verse } from "./protocol";

const STATES: Record<Name["state"], { label: string; meaning: string }> = {
  decided: { label: "decided", meaning: "Your team has decided how this name is rendered." },
  sure: { label: "sure guess", meaning: "The rendering is a guess from the draft, on good evidence." },
  weak: {
    label: "weak guess",
    meaning: "The rendering is a guess, on little evidence or among rival spellings.",
  },
  unknown: { label: "no rendering found", meaning: "No word of the draft was recognised as this name." },
  ignored: {
    label: "not checked",
    meaning: "This name is not checked. Its entry in the names table says so.",
  },
};
const SPELLINGS_SHOWN = 8;

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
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
function figure(nameScore: number): string {
  return (Math.floor(nameScore * 10 + 1e-9) / 10).toString();
}

export function scoreText(score: Score): string {
  const label = literal(score.label);
  if (score.learning) return `$(sync~spin) ${label}: learning names`;
  if (score.nameScore === null) return `$(tag) ${label}: no names to check`;
  const findings = score.findings ? ` $(warning) ${score.findings}` : "";
  return `$(tag) ${label}: name score ${figure(score.nameScore)}${findings}`;
}

export function scoreTooltip(score: Score): string {
  if (score.learning) return "Onoma is learning how this translation renders each name.";
  if (score.nameScore === null) return "Onoma knows of no names in the source of the text drafted here.";
  return [
    `Name score ${figure(score.nameScore)} of 100`,
    `${score.matched} of the source's ${count(score.sourceNames, "name")} rendered, ` +
      `${score.missing} missing, ${score.inserted} inserted.`,
    `${count(score.findings, "finding")} to look at.`,
    "A pronoun in place of a name lowers the score too, so a good translation seldom reaches 100.",
    "Click to list the names.",
  ].join("\n");
}

/** Each name's label. Names that are spelled alike in English are told apart by their source words. */
export function nameLabels(names: Name[]): (name: Name) => string {
  const uses = new Map<string, number>();
  for (const { name } of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  return ({ name, lemma }) =>
    uses.get(name) === 1 || !lemma || lemma === name ? name : `${name} ${isolated(lemma)}`;
}

export function nameRendering(name: Name): string {
  return name.rendering ? `→ ${isolated(name.rendering)}` : "";
}

export function nameStanding(name: Name): string {
  const findings = name.findings ? count(name.findings, "finding") : "";
  return [findings, STATES[name.state].label].filter(Boolean).join(" · ");
}

export function nameDescription(name: Name): string {
  return [nameRendering(name), nameStanding(name)].filter(Boolean).join(" · ");
}

export function nameTooltip(name: Name): string {
  const list = (title: string, spellings: Name["spellings"]) => {
    const shown = spellings.slice(0, SPELLINGS_SHOWN).map(({ text, uses }) => `${isolated(text)} (${uses})`);
    const rest = spellings.length - shown.length;
    return shown.length ? `${title}: ${shown.join(", ")}${rest ? ` and ${rest} more` : ""}` : "";
  };
  return [
    [name.name, name.lemma === name.name ? "" : name.lemma, name.kind, name.id]
      .filter(Boolean)
      .map(isolated)
      .join(" · "),
    nameDescription(name),
    STATES[name.state].meaning,
    `Rendered in ${name.rendered} of the ${count(name.expected, "place")} where the source has it.`,
    list(
      "Forms",
      name.spellings.filter(({ rival }) => !rival),
    ),
    list(
      "Rival spellings",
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
  const problem = finding?.code.replaceAll("-", " ");
  return [found && isolated(found), problem].filter(Boolean).join(" · ") || "not named here";
}
