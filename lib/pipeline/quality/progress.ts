import { countsOf } from "@/lib/stats/statistic";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Totals at the end of a day, which is written `2026-03-01`. */
export interface ProgressDay {
  day: string;
  annotated: number;
  verified: number;
}

function countsByDay(moments: readonly Date[], timeZone: string): Map<string, number> {
  // Swedish writes dates as ISO 8601 does.
  const format = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short" });
  return countsOf(moments.map((moment) => format.format(moment)));
}

/** Every day from the first event to the last, so that a pause shows as one. */
export function progressOf(
  events: Record<"annotated" | "verified", readonly Date[]>,
  timeZone: string,
): ProgressDay[] {
  const annotatedOn = countsByDay(events.annotated, timeZone);
  const verifiedOn = countsByDay(events.verified, timeZone);
  const times = [...annotatedOn.keys(), ...verifiedOn.keys()].map((day) => Date.parse(day));
  const last = Math.max(...times);
  const days: ProgressDay[] = [];
  let [annotated, verified] = [0, 0];
  for (let time = Math.min(...times); time <= last; time += DAY_MS) {
    const day = new Date(time).toISOString().slice(0, 10);
    annotated += annotatedOn.get(day) ?? 0;
    verified += verifiedOn.get(day) ?? 0;
    days.push({ day, annotated, verified });
  }
  return days;
}
