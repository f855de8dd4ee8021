import type { EpisodeSummary } from "@/lib/protocols/protocol";
import type { Mark } from "../player/timeline/mark";
import { shortName } from "./short-name";

/** An episode on the timeline. One without an anchor has no mark. */
export function marksOf(
  id: string,
  number: number,
  { person, span, headline }: EpisodeSummary,
  selected: boolean,
): Mark[] {
  if (!span) return [];
  const lane = person ? shortName(person) : "No subject";
  return [{ id, lane, label: `${number} ${headline ?? ""}`, start: span.start, end: span.end, selected }];
}
