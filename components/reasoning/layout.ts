import { formatTime } from "@/lib/formats/time";
import type { Reasoning } from "@/lib/protocols/reasoning";
import { shortName } from "../chain/short-name";
import type { Stretch } from "../player/playback";
import type { Observed } from "../player/timeline/mark";

export const ROW_HEIGHT = 26;

/** Each column's left and right edge, in hundredths of the width. */
export const COLUMNS = [
  { title: "Observations", left: 0, right: 33 },
  { title: "Appraisals", left: 41, right: 67 },
  { title: "Conclusions", left: 75, right: 95 },
] as const;

export interface GraphNode {
  id: string;
  column: (typeof COLUMNS)[number];
  /** The middle of its row, in pixels. */
  y: number;
  label: string;
  heading: string;
  text: string;
  premises: readonly string[];
  stretch?: Stretch;
}

type Unplaced = Omit<GraphNode, "column" | "y">;

/** Three columns, each spread over the height of the longest. */
export function layOut(
  observed: readonly Observed[],
  reasoning: Reasoning | undefined,
): { nodes: GraphNode[]; height: number } {
  const lists: Unplaced[][] = [
    observed.map(({ id, start, end, text }) => {
      const heading = `${formatTime(start)}–${formatTime(end)}`;
      return {
        id,
        label: `${formatTime(start)} ${text}`,
        heading,
        text,
        premises: [],
        stretch: { start, end },
      };
    }),
    (reasoning?.appraisals ?? []).map(({ id, person, dimension, text, basis, premises }) => {
      const label = `${shortName(person)} · ${dimension}`;
      return { id, label, heading: label, text: `${text} ${basis}`, premises };
    }),
    (reasoning?.conclusions ?? []).map(({ id, construct, inference, premises }) => {
      return { id, label: construct, heading: construct, text: inference, premises };
    }),
  ];
  const height = Math.max(...lists.map(({ length }) => length)) * ROW_HEIGHT;
  const nodes = COLUMNS.flatMap((column, index) => {
    const list = lists[index] ?? [];
    return list.map((node, row) => ({ ...node, column, y: ((row + 0.5) * height) / list.length }));
  });
  return { nodes, height };
}

/** Within a column, an edge goes round by the right. */
export function pathBetween(from: GraphNode, to: GraphNode): string {
  const start = from.column.right;
  const isWithin = from.column === to.column;
  const end = isWithin ? start : to.column.left;
  const bend = isWithin ? start + Math.min(6, 2 + Math.abs(to.y - from.y) / 40) : (start + end) / 2;
  return `M${start} ${from.y}C${bend} ${from.y} ${bend} ${to.y} ${end} ${to.y}`;
}
