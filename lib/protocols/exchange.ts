import type { Problem } from "@/lib/formats/problem";
import type { Distribution } from "./distribution";
import type { PromptDefinition, PromptOverrides } from "./prompt-text";
import type { Drafting, EpisodeContext, EpisodeRecord, JsonObject, ProtocolSettings } from "./protocol";
import type { Tracing } from "./tracing";

/** The parts of a protocol that only the server needs, apart so that browsers never load them. */
export interface ProtocolExchange {
  /** No record where the line cannot be used at all. A value that breaks a rule is kept, for `check` to flag. */
  readRecord(line: unknown, settings?: ProtocolSettings): { record?: EpisodeRecord; problems: Problem[] };
  writeRecord(record: EpisodeRecord, context: EpisodeContext): JsonObject;
  /** Drafting in a single call, with the built-in prompt or with a project's own. */
  drafting: Drafting;
  draftingWith(overrides: PromptOverrides): Drafting;
  tracing(settings: ProtocolSettings, overrides?: PromptOverrides): Tracing;
  /** Those that a project may override. */
  prompts: readonly PromptDefinition[];
  /** What the statistics page and a release's card count, in their order. */
  distributions: readonly Distribution[];
  /** The keys of an item's metadata that a release publishes. */
  itemFacts: readonly string[];
  /** For a release's card, in Markdown: what the data is, and whose work the protocol rests on. */
  card: { summary: string; credit: string; tags: readonly string[] };
}
