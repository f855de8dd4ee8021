import { InvalidArgumentError, Option } from "commander";
import type { Problem } from "@/lib/formats/problem";
import { readEpisodeFile } from "@/lib/protocols/episode-file";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { DEFAULT_SETTINGS, type EpisodeRecord, type PairContent } from "@/lib/protocols/protocol";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { readInputFile } from "./read-input";

/** A broken rule, or under the code `format` something on the chain's line that could not be read as written. */
export interface ChainProblem extends Problem {
  code: string;
}

export interface CheckedChain {
  record: EpisodeRecord;
  line: number;
  errors: ChainProblem[];
  warnings: ChainProblem[];
  /** None where there is an error. */
  pairs(): PairContent[];
}

function languageTag(text: string): string {
  try {
    return new Intl.Locale(text).toString();
  } catch {
    throw new InvalidArgumentError("Give a language tag, such as en, zh or pt-BR.");
  }
}

export function languageOption(): Option {
  return new Option("--language <tag>", "the language that the chains are written in")
    .default(DEFAULT_SETTINGS.answerLanguage)
    .argParser(languageTag);
}

/** The chains of a file, each checked, and the problems of the lines that hold no usable chain. */
export async function checkChainFile(
  file: string,
  answerLanguage: string,
): Promise<{ chains: CheckedChain[]; unread: Problem[] }> {
  const protocol = DEFAULT_PROTOCOL;
  const context = { settings: { answerLanguage, switchedOn: protocol.switches.map(({ key }) => key) } };
  const { records, problems } = readEpisodeFile(await readInputFile(file), exchangeOf(protocol));

  const chains = records.map(({ line, record, problems: ofRecord }): CheckedChain => {
    const findings = protocol.check(record.values, context);
    const all: ChainProblem[] = [
      ...ofRecord.map((problem) => ({ ...problem, code: "format" })),
      ...findings.map(({ fixes, field, ...finding }) => ({ ...finding, field: field ?? undefined })),
    ].map((problem) => ({ ...problem, file, line }));
    const errors = all.filter(({ severity }) => severity === "error");
    const warnings = all.filter(({ severity }) => severity === "warning");
    const pairs = (): PairContent[] => (errors.length > 0 ? [] : protocol.pairs(record.values, context));
    return { record, line, errors, warnings, pairs };
  });

  const ofRecords = new Set(records.flatMap((entry) => entry.problems));
  const unread = problems.filter((problem) => !ofRecords.has(problem));
  if (records.length === 0 && unread.length === 0) {
    unread.push({ severity: "error", message: "The file holds no chains." });
  }
  return { chains, unread: unread.map((problem) => ({ ...problem, file })) };
}
