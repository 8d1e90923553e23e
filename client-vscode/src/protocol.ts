// The server's additions to the Language Server Protocol, as docs/server.md gives them.
import type { Location } from "vscode-languageclient";

export interface Score {
  label: string;
  nameScore: number | null;
  sourceNames: number;
  matched: number;
  missing: number;
  inserted: number;
  findings: number;
  learning: boolean;
}

export interface Project {
  uri: string;
  label: string;
  learning: boolean;
  names: Name[];
}

export interface Name {
  id: string;
  name: string;
  lemma: string;
  kind: string;
  rendering: string | null;
  state: "decided" | "sure" | "weak" | "unknown" | "ignored";
  findings: number;
  rendered: number;
  expected: number;
  spellings: { text: string; uses: number; rival: boolean }[];
}

export interface Verse {
  ref: string;
  location: Location;
  found: string | null;
  finding: { code: string; severity: string; message: string } | null;
}

export interface Sample {
  ref: string;
  file: string;
  line: number;
  before: string;
  word: string;
  after: string;
}

export interface Spelling {
  text: string;
  uses: number;
  fate: "rendering" | "form" | "corrected" | "accepted" | "other-word" | "left" | "apart";
  becomes: string | null;
  message: string;
  samples: Sample[];
}

export interface Question extends Pick<Name, "id" | "name" | "lemma" | "kind" | "rendering"> {
  who: string[];
  note: string | null;
  spellings: Spelling[];
  habit: { kind: "left-out" | "supplied"; message: string; samples: Sample[] } | null;
}

export interface Agenda {
  left: number;
  books: { label: string; questions: number; findings: number }[];
  question: Question | null;
}

export type Mark = "correct" | "right" | "other";

export interface Answer {
  rendering?: string;
  marks?: Record<string, Mark>;
  note?: string;
  strict?: boolean;
  ignore?: boolean;
}

export interface Outcome {
  settled: boolean;
  corrected: number;
  files: string[];
  left: { ref: string; message: string }[];
}

export interface Made {
  action: string;
  value: string;
  title: string;
}

export interface Requests {
  "onoma/decisions": { params: { uri: string; id: string }; result: Made[] };
  "onoma/review": { params: { uri: string; passed?: string[] }; result: Agenda };
  "onoma/proposal": { params: { uri: string; id: string } & Answer; result: Question };
  "onoma/score": { params: { uri: string }; result: Score | null };
  "onoma/names": { params: { uri?: string }; result: { projects: Project[] } };
  "onoma/verses": { params: { uri: string; id: string }; result: Verse[] };
}

export interface Commands {
  "onoma.settle": { params: { uri: string; id: string } & Answer; result: Outcome };
  "onoma.takeBack": { params: { uri: string; id: string; action: string; value: string }; result: null };
  "onoma.approveGuesses": { params: { uri: string; ids?: string[] }; result: { approved: number } };
  "onoma.checkFiles": { params: { uri?: string }; result: { files: number; findings: number } };
  "onoma.writeReport": { params: { uri: string; output: string }; result: { uri: string } };
  "onoma.decide": {
    params: { uri: string; id: string; action: "choose" | "ignore" | "note"; value?: string };
    result: null;
  };
}

export interface Refresh {
  /** Whether the names may have changed, and not only the score. */
  names: boolean;
}
