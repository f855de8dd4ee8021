import { clipKeyOf, foldKey, kindOfFile } from "./file-names";
import { type Limits, sizeProblem, TABLE_LIMITS } from "./limits";
import { rowsOfLoneObject } from "./manifest-shapes";
import { inLineOrder, type Problem, quoted } from "./problem";
import { foldedNamesOf, keysOf } from "./table/columns";
import { parseTable, type Row, type Table } from "./table/read";
import { decodeText } from "./text";

export interface ManifestRow {
  line: number;
  id: string;
  /** As written, with forward slashes. Undefined where the video is to be found by the id. */
  video?: string;
  subtitles: string[];
  /** Seconds into the video. */
  start?: number;
  end?: number;
  /** `source`, `scene`, `relationship` and `split` under those keys, and the other columns as they are named. */
  metadata: Record<string, unknown>;
}

export interface Manifest {
  rows: ManifestRow[];
  problems: Problem[];
}

const COLUMNS = {
  id: { aliases: ["clip id", "clip", "clip name", "video id", "vid name", "key"] },
  video: {
    aliases: ["file name", "video file name", "video path", "video file", "file path", "file", "path"],
  },
  subtitles: {
    aliases: [
      "subtitle",
      "subtitles file",
      "subtitle file",
      "subtitles path",
      "subtitle path",
      "subs",
      "srt",
      "vtt",
    ],
  },
  start: { aliases: ["start time", "start seconds", "start sec", "start s", "begin"] },
  end: { aliases: ["end time", "end seconds", "end sec", "end s", "stop"] },
  source: {},
  scene: { aliases: ["scene type"] },
  relationship: { aliases: ["relationship type", "relation"] },
  split: {},
} as const;

type Key = keyof typeof COLUMNS;

const DESCRIPTIONS = ["source", "scene", "relationship", "split"] as const;
const COLUMN_NAMES = new Set(keysOf(COLUMNS).flatMap((key) => foldedNamesOf(key, COLUMNS)));
/** What a spreadsheet makes of an id that starts with `-`, or of a long number. */
const SPOILT_ID = /^(?:#NAME\?|#VALUE!|#REF!|\d[.,]\d+E\+\d+)$/;

const withSlashes = (path: string): string => path.trim().replaceAll("\\", "/");

function readRow(row: Row<Key>, table: Table<Key>): ManifestRow | Problem {
  const { line, cells, others } = row;
  const refuse = (field: Key, message: string): Problem => ({ severity: "error", line, field, message });
  const video = withSlashes(cells.video) || (kindOfFile(cells.id) === "video" ? withSlashes(cells.id) : "");
  const id = [cells.id, video]
    .map((name) => (kindOfFile(name) === "video" ? clipKeyOf(name) : name))
    .find(Boolean);
  if (!id) return refuse("id", "There is neither an id nor a video.");
  if (SPOILT_ID.test(id)) {
    return refuse("id", `A spreadsheet has turned the id into ${quoted(id)}. Format the column as text.`);
  }

  const [from, until] = [table.seconds(row, "start"), table.seconds(row, "end")];
  const problem = from.problem ?? until.problem;
  if (problem) return problem;
  const [start, end] = [from.value, until.value];
  if (start !== undefined && start < 0) return refuse("start", `${quoted(cells.start)} is before zero.`);
  if (end !== undefined && end <= (start ?? 0)) {
    return refuse("end", `${quoted(cells.end)} is not after the start, ${start ?? 0}.`);
  }

  const described = DESCRIPTIONS.filter((key) => cells[key]).map((key) => [key, cells[key]] as const);
  const subtitles = cells.subtitles.split(/[|\n]/).map(withSlashes).filter(Boolean);
  const metadata = { ...others, ...Object.fromEntries(described) };
  return { line, id, video: video || undefined, subtitles, start, end, metadata };
}

/** A row with a fault is left out whole, since a clip cut at the wrong place looks like a sound one. */
export function readManifest(
  bytes: Uint8Array,
  { encoding, limits = TABLE_LIMITS }: { encoding?: string; limits?: Limits } = {},
): Manifest {
  const tooLarge = sizeProblem(bytes.length, limits);
  if (tooLarge) return { rows: [], problems: [tooLarge] };
  const { text, problems: ofDecoding } = decodeText(bytes, encoding);
  if (text === undefined) return { rows: [], problems: ofDecoding };

  const listed = rowsOfLoneObject(text, COLUMN_NAMES);
  const table = parseTable<Key>(listed ? JSON.stringify(listed) : text, COLUMNS, limits);
  const problems = [...ofDecoding, ...table.problems];
  const refuse = (message: string): Manifest => ({ rows: [], problems: [{ severity: "error", message }] });
  if (table.rows.length === 0 && table.problems.length === 0) return refuse("This manifest lists no clips.");
  if (table.rows.length > 0 && !table.found.includes("id") && !table.found.includes("video")) {
    return refuse('A manifest needs a column named "id", "video" or "file_name".');
  }

  const rows = new Map<string, ManifestRow>();
  for (const written of table.rows) {
    const row = readRow(written, table);
    if ("severity" in row) {
      problems.push({ ...row, message: `${row.message} The row is left out.` });
      continue;
    }
    const first = rows.get(foldKey(row.id));
    if (first) {
      const message = `The id ${quoted(row.id)} is already used on line ${first.line}, so the row is left out. Give each clip its own in the column "id".`;
      problems.push({ severity: "error", line: row.line, field: "id", message });
    } else {
      rows.set(foldKey(row.id), row);
    }
  }
  return { rows: [...rows.values()], problems: inLineOrder(problems) };
}
