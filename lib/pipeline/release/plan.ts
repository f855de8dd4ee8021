import { counted } from "@/lib/formats/count";
import { db, type Transaction } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { factOf } from "@/lib/protocols/distribution";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type Actor, authorize } from "@/lib/team/access";
import { procedureOf } from "../procedure";
import { type Counts, FILES, type LeftOut, type ReleaseSummary, type Split, SPLITS } from "./manifest";
import type { SplitOptions } from "./options";
import { assignSplits, type ClipToSplit } from "./splits";
import { openRelease, readRecords } from "./stored-release";
import { previewStudyRelease } from "./study-contents";

const MOST_CLASHES_NAMED = 10;

/** What a release would hold, were it frozen now. */
export interface ReleasePreview {
  counts: Counts;
  videoBytes: number;
  leftOut: LeftOut;
  splits: ReleaseSummary["splits"];
  /** What a lead should know first. */
  warnings: string[];
  /** Why it cannot be frozen. */
  obstacles: string[];
}

/** With the splits of the release to keep to, by clip key. */
export type Splitting = SplitOptions & { kept: Map<string, ClipToSplit["given"]> };

interface PlannedClip extends ClipToSplit {
  id: string;
  chains: number;
  pairs: number;
  videoBytes: number;
}

export interface Plan {
  preview: ReleasePreview;
  itemIds: string[];
  splitOf: ReadonlyMap<string, Split>;
}

/** Call it before a transaction. */
export async function loadSplitting(
  actor: Actor,
  projectId: string,
  options: SplitOptions | undefined,
): Promise<Splitting | undefined> {
  if (!options) return undefined;
  const kept: Splitting["kept"] = new Map();
  if (options.keepFrom !== undefined) {
    const earlier = await openRelease(actor, projectId, options.keepFrom);
    const where = `in the release "${earlier.summary.name}"`;
    if (!earlier.summary.splits) throw new ExpectedError("invalid", `There are no splits ${where}.`);
    for await (const { clip, split } of readRecords(earlier, FILES.clips)) {
      if (typeof clip === "string" && typeof split === "string") kept.set(clip, [{ name: split, where }]);
    }
  }
  return { ...options, kept };
}

async function loadClips(tx: Transaction, projectId: string, splitting?: Splitting): Promise<PlannedClip[]> {
  const items = await tx.item.findMany({
    where: { projectId },
    orderBy: { key: "asc" },
    include: {
      playable: true,

      episodes: {
        where: { resolutionId: { not: null } },
        select: { _count: { select: { pairs: { where: { state: "approved" } } } } },
      },
    },
  });
  return items.map(({ id, key, episodes, ...item }) => {
    const metadata = fromJson<JsonObject>(item.metadata);
    const name = splitting?.ignoreGiven ? null : factOf(metadata, "split");
    return {
      id,
      key,
      isReleased: episodes.length > 0,

      source: factOf(metadata, "source"),
      hashes: [item.originalHash, item.playableHash].filter((hash) => hash !== null),
      given: [...(name ? [{ name, where: "in its metadata" }] : []), ...(splitting?.kept.get(key) ?? [])],
      chains: episodes.length,
      pairs: episodes.reduce((sum, { _count }) => sum + _count.pairs, 0),
      videoBytes: Number(item.playable?.bytes ?? 0),
    };
  });
}

function total(clips: readonly PlannedClip[], key: "chains" | "pairs" | "videoBytes"): number {
  return clips.reduce((sum, clip) => sum + clip[key], 0);
}

function countsOf(clips: readonly PlannedClip[]): Counts {
  return { clips: clips.length, chains: total(clips, "chains"), pairs: total(clips, "pairs") };
}

export function describeLeftOut({ pending_pairs, clips_in_review, unverified_clips }: LeftOut): string[] {
  const parts = [
    pending_pairs > 0 && `${counted(pending_pairs, "pair")} still to be validated`,
    clips_in_review > 0 && `whatever is unsettled on ${counted(clips_in_review, "clip")} in review`,
    unverified_clips > 0 && `${counted(unverified_clips, "clip")} with nothing verified yet`,
  ].filter((part) => part !== false);
  return parts.length > 0 ? [`Left out: ${new Intl.ListFormat("en").format(parts)}.`] : [];
}

function splitWarnings(released: readonly PlannedClip[], splits: ReleaseSummary["splits"]): string[] {
  if (!splits) return [];
  const sourceless = released.filter(({ source }) => source === null).length;
  const empty = SPLITS.filter((split) => splits.shares[split] > 0 && splits.counts[split].pairs === 0);
  return [
    sourceless > 0 &&
      `The source video of ${counted(sourceless, "clip")} is not known, so clips cut from one film may fall ` +
        'into different splits. It is read from "source" in a clip\'s metadata.',
    ...empty.map((split) => `The ${split} split has no pairs.`),
  ].filter((warning) => warning !== false);
}

export async function planRelease(tx: Transaction, projectId: string, splitting?: Splitting): Promise<Plan> {
  const clips = await loadClips(tx, projectId, splitting);
  const released = clips.filter(({ isReleased }) => isReleased);
  const counts = countsOf(released);
  const leftOut = {
    pending_pairs: await tx.qaPair.count({ where: { projectId, state: "pending" } }),
    clips_in_review: await tx.review.count({ where: { projectId, isOpen: true } }),
    unverified_clips: await tx.item.count({
      where: { projectId, verification: 0, reviews: { none: { isOpen: true } } },
    }),
  };

  const { splits: splitOf = new Map<string, Split>(), clashes = [] } = splitting
    ? assignSplits(clips, splitting)
    : {};
  const countsIn = (split: Split): Counts =>
    countsOf(released.filter(({ key }) => splitOf.get(key) === split));
  const bySplit = { train: countsIn("train"), validation: countsIn("validation"), test: countsIn("test") };
  const splits =
    splitting && clashes.length === 0
      ? { seed: splitting.seed, shares: splitting.shares, counts: bySplit }
      : null;

  const obstacles = clashes.slice(0, MOST_CLASHES_NAMED);
  if (clashes.length > obstacles.length) {
    obstacles.push(`And ${counted(clashes.length - obstacles.length, "more clash", "more clashes")}.`);
  }
  if (counts.pairs === 0) obstacles.push("There is nothing to release yet: no QA pair has been approved.");
  const warnings = [...describeLeftOut(leftOut), ...splitWarnings(released, splits)];
  return {
    preview: { counts, videoBytes: total(released, "videoBytes"), leftOut, splits, warnings, obstacles },
    itemIds: clips.map(({ id }) => id),
    splitOf,
  };
}

export async function previewRelease(
  actor: Actor,
  projectId: string,
  options: { splits?: SplitOptions },
): Promise<ReleasePreview> {
  const { project } = await authorize(actor, projectId, "export");
  if (!procedureOf(project).isAdjudicated) return previewStudyRelease(project, options);
  const splitting = await loadSplitting(actor, projectId, options.splits);
  return (await planRelease(db(), projectId, splitting)).preview;
}
