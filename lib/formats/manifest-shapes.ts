import { parseJsonLines } from "./json-lines";
import { foldName } from "./table/columns";
import { isJsonObject, looksLikeJson } from "./table/json";

const SOCIAL_IQ_CLIP_SECONDS = 60;

const entriesOf = (value: unknown): [string, unknown][] => (isJsonObject(value) ? Object.entries(value) : []);

/**
 * Social-IQ 2.0's `original_split.json`: lists of ids, by subset and then by split. A subset is no `source`, whose
 * clips a release keeps in one split.
 */
function rowsOfSubsets(subsets: unknown): object[] {
  return entriesOf(subsets).flatMap(([subset, splits]) =>
    entriesOf(splits).flatMap(([split, ids]) => [ids].flat().map((id) => ({ id, subset, split }))),
  );
}

/** The value is the rest of the row or, in Social-IQ 2.0's `trims.json`, where the clip's minute starts. */
function rowOfEntry([id, value]: [string, unknown]): object {
  if (isJsonObject(value)) return { id, ...value };
  const start = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  if (typeof start !== "number" || Number.isNaN(start)) return { id, start: value ?? "null" };
  return { id, start, end: Math.round((start + SOCIAL_IQ_CLIP_SECONDS) * 1000) / 1000 };
}

/** The rows of a manifest that is one JSON object with the ids inside it; undefined for any other. */
export function rowsOfLoneObject(text: string, columnNames: ReadonlySet<string>): object[] | undefined {
  if (!looksLikeJson(text)) return undefined;
  const { lines, problems } = parseJsonLines(text);
  const only = lines.length === 1 ? lines[0]?.value : undefined;
  if (!isJsonObject(only) || problems.some(({ severity }) => severity === "error")) return undefined;
  if (isJsonObject(only.subsets)) return rowsOfSubsets(only.subsets);

  const entries = Object.entries(only);
  const isRowOrWrapper = entries.some(
    ([key, value]) => columnNames.has(foldName(key)) || Array.isArray(value),
  );
  return isRowOrWrapper ? undefined : entries.map(rowOfEntry);
}
