import { counted } from "@/lib/formats/count";
import type { StudyData } from "@/lib/protocols/study";
import { waitingRecords } from "../files/kept";
import { recordsByNarrative } from "../scoring/comparison";

export function appraisalGaps({
  items,
  records,
  materials,
}: StudyData): { summary: string; names: string[] }[] {
  const byNarrative = recordsByNarrative(records);
  const unauthored = items.map(({ key }) => key).filter((key) => !byNarrative.get(key)?.author);
  const awaited = [...new Set(waitingRecords(materials).map(({ item }) => item))];
  return [
    {
      summary: `No author's record to score against: ${counted(unauthored.length, "narrative")}`,
      names: unauthored,
    },
    {
      summary: `Not imported yet, with records waiting: ${counted(awaited.length, "narrative")}`,
      names: awaited,
    },
  ].filter(({ names }) => names.length > 0);
}
