import { type Problem, quoted } from "@/lib/formats/problem";
import type { IncomingRecord } from "@/lib/protocols/study";
import { MAX_LABEL_LENGTH } from "@/lib/protocols/value";
import { storableMetadata } from "../intake/metadata";
import { keepingProblems, refusal } from "../intake/report";

function storable(record: IncomingRecord): IncomingRecord {
  const { item, rater, file } = record;
  if (rater.trim() === "" || rater.length > MAX_LABEL_LENGTH) {
    const rule = `A rater's id has 1 to ${MAX_LABEL_LENGTH} characters`;
    throw refusal("invalid", file, `${rule}, and ${quoted(rater)} on ${quoted(item)} does not.`);
  }
  // The cleaning changes texts alone, and drops no key that has a value.
  const given = Object.fromEntries(
    Object.entries<unknown>(record).filter(([, value]) => value !== undefined),
  );
  return storableMetadata(given, item, file) as unknown as IncomingRecord;
}

/** Records as Postgres can hold them. The others are added to `problems`. */
export function storableRecords(records: readonly IncomingRecord[], problems: Problem[]): IncomingRecord[] {
  return keepingProblems(records, problems, storable);
}
