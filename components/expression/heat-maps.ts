import { capitalized, counted } from "@/lib/formats/count";
import type { Leaderboard, Standing } from "@/lib/protocols/expression/leaderboard";
import { type Figure, type MEASURES, rangeText } from "@/lib/protocols/expression/measures";
import { CHANNEL_NAMES, CHANNELS } from "@/lib/protocols/expression/vocabulary";
import type { Chart, Series } from "../charts/chart";

type Described = (typeof MEASURES)[number];

function seriesOf(
  board: Leaderboard,
  name: string,
  unit: string,
  figureOf: (standing: Standing) => Figure | undefined,
): Series {
  const figures = board.standings.map(figureOf);
  return {
    name,
    values: figures.map((figure) => (typeof figure?.value === "number" ? figure.value / 100 : null)),
    details: figures.map((figure) => {
      const interval = figure?.interval ? `, 95% interval ${rangeText(figure)}` : "";
      return `${counted(figure?.n ?? 0, unit)}${interval}`;
    }),
  };
}

function heatMap(board: Leaderboard, title: string, about: string, series: Series[]): Chart {
  const labels = board.standings.map(({ generator }) => generator);
  const note = `${about} (%). Ratings: ${board.source.name}.`;
  return { kind: "heat", unit: "share", title, note, labelHeading: "Generator", labels, series };
}

export function emotionMap(board: Leaderboard, { key, name, about, unit }: Described): Chart {
  const series = board.emotions.map((emotion, at) =>
    seriesOf(board, capitalized(emotion), unit, ({ byEmotion }) => byEmotion[at]?.[key]),
  );
  return heatMap(board, `${name}, by target emotion`, about, series);
}

export function templateMap(board: Leaderboard, { key, name, about, unit }: Described): Chart {
  const series = board.templates.map((template, at) =>
    seriesOf(board, template, unit, ({ byTemplate }) => byTemplate[at]?.[key]),
  );
  return heatMap(board, `${name}, by template`, about, series);
}

export function channelMap(board: Leaderboard): Chart {
  const series = CHANNELS.map((channel) =>
    seriesOf(board, `${channel} ${CHANNEL_NAMES[channel]}`, "video", ({ byChannel }) => byChannel[channel]),
  );
  return heatMap(
    board,
    "Support, by channel",
    "Matching videos that the channel supports, where it counts",
    series,
  );
}
