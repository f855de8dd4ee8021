import { type Problem, quoted } from "@/lib/formats/problem";
import type { FieldValue, Values } from "@/lib/protocols/field";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import { DIMENSIONS, groupsKey, levelKey, RATINGS, type Valence, VALENCES } from "../vocabulary";
import { EMOTIONS_KEY, RATINGS_KEY, REASONING } from "./layout";
import { type Lexicon, listedGroups, meansNoGroup } from "./lexicon";
import { objectAt, removeAt, valueAt } from "./remainder";

export interface ReadAnswers {
  values: Values;
  /** With an error among them, the record is not to be used. */
  problems: Problem[];
  /** A statement or label that only another wording could explain. The record is not to be used. */
  unknownWords?: string;
}

interface Reading extends ReadAnswers {
  values: Record<string, FieldValue>;
  record: JsonObject;
  lexicon: Lexicon;
}

const REQUIRED = [...DIMENSIONS, ...RATINGS.map(({ key }) => key), ...VALENCES.map(levelKey)];

export function isEmpty(given: unknown): given is null | undefined {
  return given === undefined || given === null || (typeof given === "string" && given.trim() === "");
}

export function shown(given: unknown): string {
  return typeof given === "string" ? quoted(given) : JSON.stringify(given).slice(0, 60);
}

/** Moves one answer from the record to the values. `wanted` says what it should be, where `read` cannot read it. */
function take(
  reading: Reading,
  key: string,
  path: readonly string[],
  { read, wanted }: { read: (given: Json) => string | undefined; wanted: string },
): void {
  const given = valueAt(reading.record, path);
  if (isEmpty(given)) return;
  const value = read(given);
  if (value !== undefined && (reading.values[key] ?? value) === value) {
    reading.values[key] = value;
    removeAt(reading.record, path);
    return;
  }
  const fault =
    value === undefined ? `${shown(given)} is not ${wanted}.` : "This is answered twice, differently.";
  reading.problems.push({
    severity: "error",
    field: path.join("."),
    message: `${fault} The record is left out.`,
  });
}

function takeRatings(reading: Reading): void {
  const { record, lexicon } = reading;
  const statements = Object.keys(objectAt(record, [RATINGS_KEY]));
  const known = new Set(statements.map((statement) => lexicon.rating(statement)));
  // Beside all 22, another statement is a study's own, such as an attention check.
  if (RATINGS.some(({ key }) => !known.has(key))) {
    reading.unknownWords = statements.find((statement) => !lexicon.rating(statement));
  }
  for (const statement of statements) {
    const key = lexicon.rating(statement);
    if (key === undefined) continue;
    const read = (given: Json): string | undefined => lexicon.agreement(given);
    take(reading, key, [RATINGS_KEY, statement], {
      read,
      wanted: "a label of the scale, or a number from 1 to 5",
    });
  }
}

function takeGroups(reading: Reading, valence: Valence): void {
  const { record, lexicon } = reading;
  const name = `${valence}_emotion_labels`;
  const given = valueAt(record, [EMOTIONS_KEY, name]);
  if (isEmpty(given)) return;
  const labels = listedGroups(given) as Json[];
  const ids = new Set(labels.flatMap((label) => lexicon.group(valence, label) ?? []));
  if (ids.size > 0) reading.values[groupsKey(valence)] = [...ids];

  const others = labels.filter((label) => !lexicon.group(valence, label));
  if (others.length === 0) removeAt(record, [EMOTIONS_KEY, name]);
  else objectAt(record, [EMOTIONS_KEY])[name] = others;
  const stranger = others.find((label) => !meansNoGroup(label));
  if (stranger === undefined) return;
  if (!lexicon.hasWording && typeof stranger === "string") reading.unknownWords ??= stranger;
  const message = `${shown(stranger)} is not one of the ten groups. It is kept for exports, and not scored.`;
  reading.problems.push({ severity: "warning", field: `${EMOTIONS_KEY}.${name}`, message });
}

/** Takes the answers out of `record`, which is left with all else that it held. */
export function takeAnswers(record: JsonObject, lexicon: Lexicon): ReadAnswers {
  const reading: Reading = { record, lexicon, values: {}, problems: [] };
  for (const dimension of DIMENSIONS) {
    const read = (given: Json): string | undefined => (typeof given === "string" ? given : undefined);
    take(reading, dimension, [...REASONING, dimension], { read, wanted: "a text" });
  }
  takeRatings(reading);
  for (const valence of VALENCES) {
    const read = (given: Json): string | undefined => lexicon.level(valence, given);
    const wanted = "a level from 0 to 6 with its own label";
    take(reading, levelKey(valence), [EMOTIONS_KEY, levelKey(valence)], { read, wanted });
    takeGroups(reading, valence);
  }

  const { values, problems, unknownWords } = reading;
  const missing = REQUIRED.filter((key) => values[key] === undefined);
  if (missing.length > 0 && Object.keys(values).length > 0 && !problems.some(isError)) {
    const more = missing.length > 3 ? ` and ${missing.length - 3} more` : "";
    problems.push({
      severity: "warning",
      message: `There is no answer for ${missing.slice(0, 3).join(", ")}${more}.`,
    });
  }
  return { values, problems, unknownWords };
}

export function isError({ severity }: Problem): boolean {
  return severity === "error";
}
