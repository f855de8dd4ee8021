import type { Flag } from "./flag";

/** What a browser saw of how a form was filled in: counts, and never a key or a text. */
export interface Conduct {
  /** Characters pasted or dropped, other than those moved between one's own answers. */
  pasted: number;
  /** Characters that each came from one key, soon after another such key. */
  keyed: number;
  /** The time between those keys. */
  keyedMs: number;
  /** A field that no person can see or reach was filled in. */
  filledHidden: boolean;
  /** The browser says that a program drives it. */
  automated: boolean;
}

export const NO_CONDUCT: Conduct = { pasted: 0, keyed: 0, keyedMs: 0, filledHidden: false, automated: false };

/** A name or a short quotation stays below it. */
const LEAST_PASTED = 50;
/** Fewer keys say too little: anyone can roll through a familiar word. */
const LEAST_KEYED = 100;
/** 240 words a minute. */
const MOST_KEYS_A_SECOND = 20;

export function addConduct(a: Conduct, b: Conduct): Conduct {
  return {
    pasted: a.pasted + b.pasted,
    keyed: a.keyed + b.keyed,
    keyedMs: a.keyedMs + b.keyedMs,
    filledHidden: a.filledHidden || b.filledHidden,
    automated: a.automated || b.automated,
  };
}

/** `written` names the text in the evidence: "the narrative". */
export function conductFlags(conduct: Conduct, written = "the answers"): Flag[] {
  const { pasted, keyed, keyedMs, filledHidden, automated } = conduct;
  const flags: Flag[] = [];
  if (pasted >= LEAST_PASTED) {
    const evidence = `${pasted.toLocaleString("en")} characters were pasted into ${written}.`;
    flags.push({ code: "pasted_text", evidence });
  }
  if (keyed >= LEAST_KEYED && keyed * 1000 > MOST_KEYS_A_SECOND * keyedMs) {
    const typed = `${keyed.toLocaleString("en")} characters of ${written} were typed key by key`;
    const evidence = `${typed} in ${(keyedMs / 1000).toFixed(1)} s: more than ${MOST_KEYS_A_SECOND} a second.`;
    flags.push({ code: "typing_speed", evidence });
  }
  if (filledHidden)
    flags.push({ code: "hidden_field", evidence: "A field that people cannot see or reach was filled in." });
  if (automated)
    flags.push({ code: "automated_browser", evidence: "The browser said that a program was driving it." });
  return flags;
}
