import type { z } from "zod";
import type { Cue } from "@/lib/formats/cue";
import { blueprintScreener } from "./blueprint/screener";
import { partOf } from "./parts";
import type { Protocol, ProtocolSettings } from "./protocol";

/** Something that is said of a whole item. It is kept in the item's metadata, under `key`. */
export interface Facet {
  key: string;
  name: string;
  options: readonly string[];
}

/** A reason why an item holds nothing to annotate. */
export interface Flaw {
  id: string;
  name: string;
}

export interface ScreeningInput {
  settings: ProtocolSettings;
  duration: number;
  cues: readonly Cue[];
}

export interface Finding {
  summary: string;
  /** Without those that the model could not tell. */
  facets: Record<string, string>;
  flaw: string | null;
  /** Given with every flaw. */
  reason: string | null;
}

/** How a protocol has a model look over items before any is drafted. */
export interface Screener {
  promptVersion: string;
  facets: readonly Facet[];
  flaws: readonly Flaw[];
  prompt(input: ScreeningInput): { system: string; user: string };
  replySchema: z.ZodType;
  /** A fault is in words fit for the model and for people. */
  readReply(json: unknown): { value: Finding } | { fault: string };
}

const SCREENERS: Readonly<Record<string, Screener>> = { blueprint: blueprintScreener };

export function screenerOf(protocol: Protocol): Screener {
  return partOf(SCREENERS, protocol, "screening");
}
