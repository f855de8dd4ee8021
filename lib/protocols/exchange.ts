import type { Problem } from "@/lib/formats/problem";
import type { Drafting, EpisodeContext, EpisodeRecord, JsonObject } from "./protocol";

/** The parts of a protocol that only the server needs, apart so that browsers never load them. */
export interface ProtocolExchange {
  /** No record where the line cannot be used at all. A value that breaks a rule is kept, for `check` to flag. */
  readRecord(line: unknown): { record?: EpisodeRecord; problems: Problem[] };
  writeRecord(record: EpisodeRecord, context: EpisodeContext): JsonObject;
  drafting: Drafting;
}
