import { db, type Prisma } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { type Field, fieldsOf, type Person } from "@/lib/protocols/field";
import { estimateInTurns, type Interval } from "@/lib/stats/bootstrap";
import { groupBy } from "@/lib/stats/groups";
import { type Actor, authorize } from "@/lib/team/access";
import { takingTurns } from "../agreement/give-way";
import { protocolOf } from "../projects";
import { type DraftChanges, draftChanges } from "../quality/draft-changes";
import { FEWEST_CLIPS } from "../quality/draft-pull";
import { loadWork } from "../quality/load-work";
import type { Work } from "../quality/work";
import { readValues } from "../variant/stored";
import { type Closeness, closenessOf, type Located } from "./against-verified";

export interface Side {
  recipe: string;
  promptVersion: string | null;
  /** The clips on which chance chose its drafts, and those of them that someone has handed in. */
  offered: number;
  annotated: number;
  changes: DraftChanges;
  whenShown: Closeness;
  whenHidden: Closeness;
}

export interface Comparison {
  sides: [Side, Side];
  /** The second side's share of rewritten fields, less the first's. */
  difference: number | null;
  /** Null where either side has too few clips. */
  interval: Interval | null;
}

export interface ComparisonReport {
  comparisons: Comparison[];
  /** Of the fields, by key. */
  labels: Record<string, string>;
}

interface Pass extends Pick<Side, "recipe" | "promptVersion"> {
  isShown: boolean;
  drafts: Located[];
}

interface ComparedClip {
  passes: [Pass, Pass];
  /** By people who saw the drafts. */
  works: Work[];
  /** Null until the clip is settled. */
  verified: Located[] | null;
}

const PASS = {
  id: true,
  author: true,
  recipe: true,
  promptVersion: true,
  roster: { select: { people: true } },
  episodes: { select: { draft: { select: { values: true } } } },
} satisfies Prisma.DraftRunSelect;

const OUTCOME = {
  id: true,
  draftRunId: true,
  verification: true,
  unsuitable: true,
  reviews: { where: { isOpen: true }, select: { id: true } },
  episodes: {
    where: { resolutionId: { not: null } },
    select: { resolution: { select: { values: true, roster: { select: { people: true } } } } },
  },
} satisfies Prisma.ItemSelect;

function locate(
  project: Project,
  stored: Prisma.JsonValue,
  { people }: { people: Prisma.JsonValue },
): Located {
  const { protocol, settings } = protocolOf(project);
  const values = readValues(project, stored);
  return { values, ...protocol.summarize(values, { settings, roster: fromJson<Person[]>(people) }) };
}

function nameOf({ recipe, promptVersion }: Pass): string {
  return JSON.stringify([recipe, promptVersion]);
}

/** A clip that has been drafted again since is in no comparison any more. */
async function loadClips(project: Project): Promise<ComparedClip[]> {
  const seconds = await db().draftRun.findMany({
    where: { item: { projectId: project.id }, rivalId: { not: null } },
    select: { ...PASS, rival: { select: PASS }, item: { select: OUTCOME } },
    orderBy: { createdAt: "asc" },
  });
  const works = seconds.length > 0 ? await loadWork(project.id) : [];
  const assisted = groupBy(
    works.filter(({ blind }) => !blind),
    ({ itemId }) => itemId,
  );
  return seconds.flatMap(({ rival: first, item, ...second }) => {
    if (!first || (item.draftRunId !== first.id && item.draftRunId !== second.id)) return [];
    const passOf = ({ id, author, recipe, promptVersion, roster, episodes }: typeof second): Pass => ({
      recipe: recipe ?? author,
      promptVersion,
      isShown: id === item.draftRunId,
      drafts: episodes.flatMap(({ draft }) => (draft ? locate(project, draft.values, roster) : [])),
    });
    const isSettled = item.verification > 0 && item.reviews.length === 0 && item.unsuitable === null;
    const verified = item.episodes.flatMap(({ resolution }) =>
      resolution ? locate(project, resolution.values, resolution.roster) : [],
    );
    return {
      passes: [passOf(first), passOf(second)],
      works: assisted.get(item.id) ?? [],
      verified: isSettled ? verified : null,
    };
  });
}

function sideOf(fields: readonly Field[], like: Pass, clips: readonly ComparedClip[]): Side {
  const own = clips.flatMap(({ passes, ...clip }) =>
    passes.filter((pass) => nameOf(pass) === nameOf(like)).map((pass) => ({ ...pass, ...clip })),
  );
  const shown = own.filter(({ isShown }) => isShown);
  const closeness = (some: typeof own): Closeness =>
    closenessOf(
      fields,
      some.flatMap(({ drafts, verified }) => (verified ? { drafts, verified } : [])),
    );
  return {
    recipe: like.recipe,
    promptVersion: like.promptVersion,
    offered: shown.length,
    annotated: shown.filter(({ works }) => works.length > 0).length,
    changes: draftChanges(
      fields,
      shown.flatMap(({ works }) => works),
    ),
    whenShown: closeness(shown),
    whenHidden: closeness(own.filter(({ isShown }) => !isShown)),
  };
}

function differenceOf(totals: Float64Array): number | "no_data" {
  const [firstCount = 0, firstOf = 0, secondCount = 0, secondOf = 0] = totals;
  return firstOf === 0 || secondOf === 0 ? "no_data" : secondCount / secondOf - firstCount / firstOf;
}

async function compare(
  fields: readonly Field[],
  clips: [ComparedClip, ...ComparedClip[]],
): Promise<Comparison> {
  const [first, second] = clips[0].passes;
  const sides: Comparison["sides"] = [sideOf(fields, first, clips), sideOf(fields, second, clips)];
  const clusters = clips
    .filter(({ works }) => works.length > 0)
    .map(({ passes, works }) => {
      const { count, of } = draftChanges(fields, works).allFields.rewritten;
      const showsFirst = passes.some((pass) => pass.isShown && nameOf(pass) === nameOf(first));
      return showsFirst ? [count, of, 0, 0] : [0, 0, count, of];
    });
  const resampling = sides.some(({ annotated }) => annotated < FEWEST_CLIPS) ? { resamples: 0 } : {};
  const { value, interval } = await estimateInTurns(
    { clusters, of: differenceOf },
    takingTurns(),
    resampling,
  );
  return { sides, difference: value, interval };
}

/** One comparison for each two drafters that have been over the same clips, the latest first. */
export async function getComparisons(actor: Actor, projectId: string): Promise<ComparisonReport> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const { protocol, settings } = protocolOf(project);
  const fields = fieldsOf(protocol.form(settings));
  const groups = groupBy(await loadClips(project), ({ passes }) => passes.map(nameOf).sort().join());
  const comparisons: Comparison[] = [];
  for (const clips of groups.values()) comparisons.unshift(await compare(fields, clips));
  return { comparisons, labels: Object.fromEntries(fields.map(({ key, label }) => [key, label])) };
}
