import { inLineOrder, type Problem } from "@/lib/formats/problem";
import { readObjects } from "@/lib/formats/table/objects";
import type { ProtocolExchange } from "./exchange";
import type { EpisodeRecord, ProtocolSettings } from "./protocol";

export interface EpisodeFile {
  /** A record's own problems are also among the file's. */
  records: { line: number; record: EpisodeRecord; problems: Problem[] }[];
  problems: Problem[];
}

/** What every record has, by which a table's header or a list inside a JSON object is found. */
const IDENTITY = { id: { aliases: ["chain_id"] }, clip: {} };

/** Every record that can be used, and every problem in the order of its line. Of two with one id, the first is kept. */
export function readEpisodeFile(
  bytes: Uint8Array,
  exchange: ProtocolExchange,
  settings?: ProtocolSettings,
): EpisodeFile {
  const file = readObjects(bytes, IDENTITY);
  const problems = [...file.problems];
  const records = new Map<string, EpisodeFile["records"][number]>();

  for (const { line, value } of file.lines) {
    const { record, problems: found } = exchange.readRecord(value, settings);
    const own = found.map((problem) => ({ ...problem, line }));
    for (const problem of own) problems.push(problem);
    if (!record) continue;
    const first = records.get(record.id);
    if (first) {
      const message = `The id "${record.id}" is already used on line ${first.line}, so this chain is left out.`;
      problems.push({ severity: "error", line, message });
    } else {
      records.set(record.id, { line, record, problems: own });
    }
  }
  return { records: [...records.values()], problems: inLineOrder(problems) };
}
