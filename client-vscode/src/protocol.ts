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

export interface Requests {
  "onoma/score": { params: { uri: string }; result: Score | null };
  "onoma/names": { params: { uri?: string }; result: { projects: Project[] } };
  "onoma/verses": { params: { uri: string; id: string }; result: Verse[] };
}

export interface Commands {
  "onoma.approveGuesses": { params: { uri: string; ids?: string[] }; result: { approved: number } };
  "onoma.checkFiles": { params: { uri?: string }; result: { files: number; findings: number } };
  "onoma.writeReport": { params: { uri: string; output: string }; result: { uri: string } };
  "onoma.decide": {
    params: { uri: string; id: string; action: "choose" | "ignore"; value?: string };
    result: null;
  };
}

export interface Refresh {
  /** Whether the names may have changed, and not only the score. */
  names: boolean;
}
