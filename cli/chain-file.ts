import { InvalidArgumentError, Option } from "commander";
import type { Problem } from "@/lib/formats/problem";
import { ExpectedError } from "@/lib/platform/errors";
import { readEpisodeFile } from "@/lib/protocols/episode-file";
import { exchangeOf } from "@/lib/protocols/exchanges";
import {
  DEFAULT_SETTINGS,
  type EpisodeRecord,
  type PairContent,
  type Protocol,
} from "@/lib/protocols/protocol";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { canBeVaried } from "@/lib/protocols/variant/faults";
import { readVariantFile } from "@/lib/protocols/variant/published";
import type { Variant } from "@/lib/protocols/variant/variant";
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

export function variantOption(): Option {
  return new Option(
    "--variant <file>",
    "a release's manifest.json or a project's variant.json, for its fields and labels",
  );
}

export interface ChainOptions {
  language: string;
  variant?: string;
}

async function variantIn(file: string, protocol: Protocol): Promise<Variant | undefined> {
  if (!canBeVaried(protocol)) throw new ExpectedError("invalid", `${protocol.name} has no variants.`);
  const { variant, faults } = readVariantFile(await readInputFile(file), protocol);
  if (faults.length > 0)
    throw new ExpectedError("invalid", faults.map((fault) => `${file}: ${fault}`).join("\n"));
  return variant;
}

/** The chains of a file, each checked, and the problems of the lines that hold no usable chain. */
export async function checkChainFile(
  file: string,
  options: ChainOptions,
): Promise<{ chains: CheckedChain[]; unread: Problem[] }> {
  const protocol = DEFAULT_PROTOCOL;
  const settings = {
    answerLanguage: options.language,
    switchedOn: protocol.switches.map(({ key }) => key),
    variant: options.variant === undefined ? undefined : await variantIn(options.variant, protocol),
  };
  const context = { settings };
  const { records, problems } = readEpisodeFile(await readInputFile(file), exchangeOf(protocol), settings);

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
