import { type CsvCell, writeCsv } from "@/lib/formats/csv";
import type { Leaderboard } from "@/lib/protocols/expression/leaderboard";
import { type Figure, type Figures, MEASURES } from "@/lib/protocols/expression/measures";
import { CHANNELS } from "@/lib/protocols/expression/vocabulary";

function cellsOf({ value, interval, n }: Figure): CsvCell[] {
  return [value, interval?.[0], interval?.[1], n];
}

/** A row for each generator. */
export function tableCsv({ source, standings }: Leaderboard): string {
  const headings = MEASURES.flatMap(({ key }) => [key, `${key}_low`, `${key}_high`, `${key}_n`]);
  const rows = standings.map(({ generator, videos, overall }) => [
    generator,
    source.name,
    videos,
    ...MEASURES.flatMap(({ key }) => cellsOf(overall[key])),
  ]);
  return writeCsv([["generator", "ratings_by", "videos", ...headings], ...rows], { bom: true });
}

/** A row for each figure, those of the heat maps too. */
export function everyFigureCsv({ source, emotions, templates, standings }: Leaderboard): string {
  const rows = standings.flatMap(({ generator, overall, byEmotion, byTemplate, byChannel }) => {
    const rowsOf = (by: string, group: string | undefined, figures: Figures): CsvCell[][] =>
      MEASURES.map(({ key }) => [by, group, key, ...cellsOf(figures[key])]);
    return [
      ...rowsOf("all", "", overall),
      ...byEmotion.flatMap((figures, at) => rowsOf("emotion", emotions[at], figures)),
      ...byTemplate.flatMap((figures, at) => rowsOf("template", templates[at], figures)),
      ...CHANNELS.map((channel) => ["channel", channel, "support", ...cellsOf(byChannel[channel])]),
    ].map((row) => [generator, source.name, ...row]);
  });
  const headings = ["generator", "ratings_by", "by", "group", "measure", "value", "low", "high", "n"];
  return writeCsv([headings, ...rows], { bom: true });
}
