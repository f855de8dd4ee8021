import { parse, stringify, TomlError } from "smol-toml";
import { type Problem, quoted } from "@/lib/formats/problem";
import { isJsonObject } from "@/lib/formats/table/json";
import type { Option } from "@/lib/protocols/field";
import { MAX_LABEL_LENGTH } from "@/lib/protocols/value";
import { DIMENSIONS, groupsKey, levelKey, RATINGS, type Valence, VALENCES } from "../vocabulary";
import { AGREEMENT, agreementOptions, DEFAULT_WORDING, groupOptions, levelOptions } from "../wording";
import { optionKey, type Wording, wordsFor } from "../wording";
import { foldWords } from "./lexicon";

/** The benchmark's name for it. A project keeps the file as a material of this name, for its prompt templates. */
export const WORDING_FILE = "baseline_prompt.toml";

const MAX_SENTENCE_LENGTH = 1000;
/** The benchmark has its questions on emotions nowhere but in its prompts. */
const QUESTION_IN_TEMPLATE = /^Question: ([^{}\n]{1,300})$/m;

type Entries = [key: string, words: string][];

/** A table of the file, and how it is read. A text in place of entries is what is wrong with it. */
interface Part {
  path: string;
  read(given: unknown): Entries | string;
}

function at(value: unknown, path: string): unknown {
  return path.split(".").reduce((inner, key) => (isJsonObject(inner) ? inner[key] : undefined), value);
}

function checked(entries: [string, unknown][], maxLength: number): Entries | string {
  const seen = new Set<string>();
  const texts: Entries = [];
  for (const [key, words] of entries) {
    if (typeof words !== "string" || words.trim() === "") return `There is no text for ${quoted(key)}.`;
    if (words.length > maxLength) return `${quoted(words)} is longer than ${maxLength} characters.`;
    if (seen.has(foldWords(words)))
      return `${quoted(words)} comes twice, so answers could not be told apart.`;
    seen.add(foldWords(words));
    texts.push([key, words.trim()]);
  }
  return texts;
}

function sentences(path: string, fields: readonly { key: string; name: string }[]): Part {
  const read: Part["read"] = (given) => {
    const table = isJsonObject(given) ? given : {};
    const stranger = Object.keys(table).find((name) => !fields.some((field) => field.name === name));
    if (stranger !== undefined) return `${quoted(stranger)} is not one of the benchmark's names.`;
    return checked(
      fields.map(({ key, name }) => [key, table[name]]),
      MAX_SENTENCE_LENGTH,
    );
  };
  return { path, read };
}

function scale(path: string, list: string, points: readonly Option[]): Part {
  const read: Part["read"] = (given) => {
    const table = isJsonObject(given) ? Object.entries(given) : [];
    const labels = new Map(table.map(([label, point]) => [String(point), label]));
    if (table.length !== points.length || points.some(({ id }) => !labels.has(id))) {
      return `This needs one label for each of ${points.map(({ id }) => id).join(", ")}.`;
    }
    return checked(
      points.map(({ id }) => [optionKey(list, id), labels.get(id)]),
      MAX_LABEL_LENGTH,
    );
  };
  return { path, read };
}

/** The file gives groups no ids, so they go by their order. One that is known keeps its id wherever it stands. */
function groups(valence: Valence, current: Wording): Part {
  const options = groupOptions(valence, current);
  const read: Part["read"] = (given) => {
    if (!Array.isArray(given) || given.length !== options.length) {
      return `This needs a list of ${options.length} groups.`;
    }
    const labels: unknown[] = given;
    const placeOf = ({ label }: Option): number =>
      labels.findIndex((each) => typeof each === "string" && foldWords(each) === foldWords(label));
    const places = options.map(placeOf);
    const unknown = labels.filter((_, place) => !places.includes(place));
    return checked(
      options.map(({ id }, n) => [
        optionKey(groupsKey(valence), id),
        labels[places[n] ?? -1] ?? unknown.shift(),
      ]),
      MAX_LABEL_LENGTH,
    );
  };
  return { path: `label_options.${valence}-labels.values`, read };
}

function templateQuestion(task: string, key: string): Part {
  const read: Part["read"] = (given) => {
    const question = typeof given === "string" ? QUESTION_IN_TEMPLATE.exec(given)?.[1]?.trim() : undefined;
    return question ? [[key, question]] : [];
  };
  return { path: `templates.${task}.user`, read };
}

function partsOf(current: Wording): Part[] {
  const dimensions = DIMENSIONS.map((key) => ({ key, name: key }));
  return [
    sentences("appraisals.dimension_to_statement", RATINGS),
    sentences("core-appraisals.questions", dimensions),
    scale("label_maps.appraisals", AGREEMENT, agreementOptions()),
    ...VALENCES.flatMap((valence) => [
      scale(`label_maps.${valence}-level`, levelKey(valence), levelOptions(valence)),
      groups(valence, current),
      templateQuestion(`${valence}-level`, levelKey(valence)),
      templateQuestion(`${valence}-labels`, groupsKey(valence)),
    ]),
  ];
}

/** A table that the file lacks keeps the `current` words. With any error, there is no wording. */
export function readWording(text: string, current: Wording = {}): { wording?: Wording; problems: Problem[] } {
  let file: unknown;
  try {
    file = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "") ?? "";
    return {
      problems: [{ severity: "error", line: error.line, message: `This is not valid TOML: ${cause}.` }],
    };
  }

  const entries: Entries = [];
  const problems: Problem[] = [];
  for (const part of partsOf(current)) {
    const given = at(file, part.path);
    const read = given === undefined ? [] : part.read(given);
    if (typeof read === "string") problems.push({ severity: "error", field: part.path, message: read });
    else entries.push(...read);
  }
  if (entries.length === 0 && problems.length === 0) {
    const message = `This has no wording. It needs the tables of ${WORDING_FILE}, such as [appraisals.dimension_to_statement].`;
    problems.push({ severity: "error", message });
  }
  return problems.length > 0
    ? { problems }
    : { wording: { ...current, ...Object.fromEntries(entries) }, problems };
}

/** The keys under which two wordings differ. */
export function differingKeys(a: Wording | undefined, b: Wording | undefined): string[] {
  return Object.keys(DEFAULT_WORDING).filter((key) => wordsFor(key, a) !== wordsFor(key, b));
}

function tablesOf(wording: Wording | undefined): Record<string, object> {
  const points = (options: readonly Option[]): object =>
    Object.fromEntries(options.map(({ id, label }) => [label, Number(id)]));
  const byValence = (task: string, table: (valence: Valence) => object): object =>
    Object.fromEntries(VALENCES.map((valence) => [`${valence}-${task}`, table(valence)]));
  return {
    appraisals: {
      dimension_to_statement: Object.fromEntries(
        RATINGS.map(({ key, name }) => [name, wordsFor(key, wording)]),
      ),
    },
    "core-appraisals": {
      questions: Object.fromEntries(DIMENSIONS.map((key) => [key, wordsFor(key, wording)])),
    },
    label_maps: {
      appraisals: points(agreementOptions(wording)),
      ...byValence("level", (valence) => points(levelOptions(valence, wording))),
    },
    label_options: byValence("labels", (valence) => ({
      values: groupOptions(valence, wording).map(({ label }) => label),
    })),
  };
}

/** The file that the project was given, where that says all of its wording. Else one without prompt templates. */
export function writeWording(wording: Wording | undefined, kept?: string): string {
  const said = kept === undefined ? undefined : readWording(kept).wording;
  return kept !== undefined && said && differingKeys(said, wording).length === 0
    ? kept
    : `${stringify(tablesOf(wording)).trimEnd()}\n`;
}
