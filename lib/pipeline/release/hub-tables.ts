import path from "node:path";
import { ByteWriter, type ColumnSource, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type FrozenClip, videoFolderOf } from "./frozen-clip";
import { type Split, SPLITS } from "./manifest";

const CLIPS_PER_ROW_GROUP = 200;
const TEXT_COLUMNS = ["id", "task", "clip", "chain_id", "subtitles", "question"];
const NUMBER_COLUMNS = ["start", "end"];
/** Their shape differs from task to task, and a column has one type. */
const JSON_COLUMNS = ["known", "answer_template", "answer"];

/** One split's pairs as Hugging Face `datasets` reads them. */
export interface HubTable {
  split: Split;
  path: string;
  content: Uint8Array;
  /** The pattern that the card lists for this split. */
  dataFiles: string;
}

function columnsOf(pairs: readonly JsonObject[], hasVideos: boolean): ColumnSource[] {
  const column = (
    name: string,
    type: "STRING" | "DOUBLE",
    cell = (pair: JsonObject) => pair[name],
  ): ColumnSource => ({
    name,
    type,
    data: pairs.map(cell),
  });
  const fileName = ({ video }: JsonObject): string | null =>
    typeof video === "string" ? path.posix.basename(video) : null;
  return [
    ...TEXT_COLUMNS.map((name) => column(name, "STRING")),
    ...NUMBER_COLUMNS.map((name) => column(name, "DOUBLE")),
    ...JSON_COLUMNS.map((name) => column(name, "STRING", (pair) => JSON.stringify(pair[name]))),
    // `datasets` turns `file_name` into a column of videos, which it calls `video`.
    hasVideos ? column("file_name", "STRING", fileName) : column("video", "STRING"),
  ];
}

function pairsOf({ lines }: FrozenClip): JsonObject[] {
  const text = lines.pairs.toString();
  return text.split("\n").flatMap((line) => (line ? [JSON.parse(line) as JsonObject] : []));
}

/** Parquet, because the types in JSON Lines are guessed: a clip called 2024-05-01 would become a date. */
async function parquetOf(clips: readonly FrozenClip[], hasVideos: boolean): Promise<Uint8Array> {
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({
    writer,
    schema: schemaFromColumnData({ columnData: columnsOf([], hasVideos) }),
  });
  for (let from = 0; from < clips.length; from += CLIPS_PER_ROW_GROUP) {
    const pairs = clips.slice(from, from + CLIPS_PER_ROW_GROUP).flatMap(pairsOf);
    await parquet.write({ columnData: columnsOf(pairs, hasVideos), rowGroupSize: pairs.length });
  }
  await parquet.finish();
  return new Uint8Array(writer.getBuffer());
}

/** `datasets` refuses an empty split, so there is none. A release without splits is all test. */
export async function hubTables(clips: readonly FrozenClip[], hasVideos: boolean): Promise<HubTable[]> {
  const tables: HubTable[] = [];
  for (const own of [...SPLITS, null]) {
    const members = clips.filter(({ split, lines }) => split === own && lines.pairs.length > 0);
    if (members.length === 0) continue;
    const split = own ?? "test";
    const folder = videoFolderOf(own);
    const file = hasVideos ? `${folder}/metadata.parquet` : `data/${split}.parquet`;
    const content = await parquetOf(members, hasVideos);
    tables.push({ split, path: file, content, dataFiles: hasVideos ? `${folder}/*` : file });
  }
  return tables;
}
