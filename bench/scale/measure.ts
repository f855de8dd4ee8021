import { rounded } from "../figures";
import { saveTogether, verifyTwoClips } from "./annotating";
import { ANNOTATORS } from "./first-block";
import { download, type Lists, listsOf, readLists } from "./reading";
import { type ReportFigures, saveDuringReports } from "./reporting";
import { Samples } from "./samples";
import { buildSite, countRows, type OnEnd, peakMegabytes, type Site } from "./site";
import { startYardstick } from "./yardstick";

/** A smaller project's queue would run out. */
const SMALLEST = 646;

interface Subject {
  size: number;
  site: Site;
  rows: Record<string, number>;
  lists: Lists;
  samples: Samples;
}

export interface SizeFigures {
  save_x: number;
  next_x: number;
  throughput_share: number;
  list_x: number;
  export_x: number;
  rss_mb: number | null;
  next_fetched_ahead_x: number;
  lists_x: Record<string, number>;
  medians_ms: Record<string, number>;
  saves_per_s: number;
  yardstick_per_s: number;
  rows: Record<string, number>;
}

export interface ScaleFigures {
  sizes: Record<string, SizeFigures>;
  /** By size: its medians over the first size's. `list` is that of the list which grew most. */
  growth: Record<string, { save: number; next: number; list: number }>;
  /** At the first size. */
  reports: ReportFigures;
}

export function parseSizes(text: string): number[] {
  const sizes = text.split(",").map(Number);
  if (sizes.every((size) => Number.isInteger(size) && size >= SMALLEST)) return [...new Set(sizes)];
  throw new Error(`--sizes is "${text}". Give numbers of clips from ${SMALLEST} up, such as 646,64600.`);
}

function figuresOf({ site, rows, lists, samples }: Subject): SizeFigures {
  const ratio = (name: string, over: string, decimals = 1): number =>
    rounded(samples.median(name) / samples.median(over), decimals);
  const listRatios = Object.keys(lists).map((name) => [name, ratio(name, "yardstick_among_lists")] as const);
  const timed = [
    ...["yardstick", "save", "next", "submit", "claim", "next_fetched_ahead", "start", "reservation"],
    ...["yardstick_among_lists", ...Object.keys(lists), "export", "export_rows"],
  ];
  const peak = peakMegabytes(site);
  return {
    save_x: ratio("save", "yardstick"),
    next_x: ratio("next", "yardstick"),
    throughput_share: ratio("saves_per_s", "yardstick_per_s", 3),
    list_x: Math.max(...listRatios.map(([, each]) => each)),
    export_x: ratio("export", "export_rows", 2),
    rss_mb: peak && rounded(peak, 0),
    next_fetched_ahead_x: ratio("next_fetched_ahead", "yardstick"),
    lists_x: Object.fromEntries(listRatios),
    medians_ms: Object.fromEntries(timed.map((name) => [name, rounded(samples.median(name), 2)])),
    saves_per_s: rounded(samples.median("saves_per_s"), 0),
    yardstick_per_s: rounded(samples.median("yardstick_per_s"), 0),
    rows,
  };
}

function growthOf({ samples, lists }: Subject, base: Subject): ScaleFigures["growth"][string] {
  const grown = (name: string): number => rounded(samples.median(name) / base.samples.median(name), 2);
  return { save: grown("save"), next: grown("next"), list: Math.max(...Object.keys(lists).map(grown)) };
}

/** The sizes take turns, so that whatever else the machine does falls on all alike. The first rounds warm up. */
async function inRounds(
  subjects: readonly Subject[],
  { warming, counted }: { warming: number; counted: number },
  round: (subject: Subject, samples: Samples) => Promise<void>,
): Promise<void> {
  for (let n = 0; n < warming + counted; n++)
    for (const subject of subjects) await round(subject, n < warming ? new Samples() : subject.samples);
}

async function measure(sizes: number[], note: (text: string) => void, onEnd: OnEnd): Promise<ScaleFigures> {
  note(`Building projects of ${sizes.join(" and ")} clips ...`);
  const building = sizes.map(async (size): Promise<Subject> => {
    const site = await buildSite(size, onEnd);
    return { size, site, rows: await countRows(site), lists: await listsOf(site), samples: new Samples() };
  });
  // Where one fails, the others must have ended before their servers are removed.
  await Promise.allSettled(building);
  const subjects = await Promise.all(building);
  const [base, ...larger] = subjects;
  if (!base) throw new Error("No size was given.");
  const yardstick = await startYardstick(base.site.server.home, ANNOTATORS);
  onEnd(yardstick.stop);

  // First, while each project is still of its stated size.
  note("Reading lists and exports ...");
  await inRounds(subjects, { warming: 20, counted: 41 }, ({ lists }, samples) =>
    readLists(lists, yardstick, samples),
  );
  await inRounds(subjects, { warming: 1, counted: 5 }, ({ site }, samples) => download(site, samples));
  const burst = ({ site }: Subject, samples: Samples): Promise<void> =>
    saveTogether(site, yardstick, samples);
  note("Verifying clips ...");
  // V8 takes a few thousand requests to compile a route fully, as it has on a server that is in use.
  await inRounds(subjects, { warming: 4, counted: 0 }, burst);
  await inRounds(subjects, { warming: 20, counted: 41 }, ({ site }, samples) =>
    verifyTwoClips(site, yardstick, samples),
  );
  note(`Saving from ${ANNOTATORS} clients ...`);
  await inRounds(subjects, { warming: 1, counted: 5 }, burst);
  note("Saving during reports ...");
  const reports = await saveDuringReports(base.site);
  return {
    reports,
    sizes: Object.fromEntries(subjects.map((subject) => [subject.size, figuresOf(subject)])),
    growth: Object.fromEntries(larger.map((subject) => [subject.size, growthOf(subject, base)])),
  };
}

export async function measureScale(sizes: number[], note: (text: string) => void): Promise<ScaleFigures> {
  const toUndo: (() => unknown)[] = [];
  try {
    return await measure(sizes, note, (undo) => toUndo.unshift(undo));
  } finally {
    for (const undo of toUndo) await undo();
  }
}

/** A row for each figure, and a column for each size. */
export function printScale({ sizes, growth, reports }: ScaleFigures): void {
  const table: Record<string, Record<string, unknown>> = {};
  function enter(size: string, figures: object, prefix = ""): void {
    for (const [name, value] of Object.entries(figures) as [string, unknown][]) {
      if (value !== null && typeof value === "object") enter(size, value, `${name}.`);
      else (table[prefix + name] ??= {})[size] = value;
    }
  }
  for (const [size, figures] of Object.entries(sizes))
    enter(size, { ...figures, growth: growth[size] ?? {} });
  console.table(table);
  console.table(reports);
}
