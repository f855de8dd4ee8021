import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { type Actor, authorize } from "@/lib/team/access";
import { type Estimate, sumOfEstimates } from "../runs/estimate";
import { type PlannedRun, startModelRun, trialOf } from "../runs/model-run";
import type { RunView } from "../runs/runs";
import { IS_SCREENED_OUT } from "../screening/screened-out";
import { clipToDraft, type Drafter, drafterOf } from "./drafter";
import type { DraftingOrder, DraftOptions } from "./order";
import { overridesOf } from "./prompts";

interface Candidate {
  id: string;
  undrafted: boolean;
  /** Its last attempt failed, and it has been given no drafts since. */
  failed: boolean;
  /** Its drafts are those of another model, method or prompt, and are not compared with any yet. */
  compare: boolean;
}

/** Prompts are worded for so many clips at a time, so that other requests get their turn in between. */
const BATCH = 250;

const NOTHING_TO_DRAFT: Readonly<Record<DraftingOrder["which"], string>> = {
  undrafted:
    "There is nothing to draft: every clip that is ready has drafts, has been begun or is screened out.",
  failed: "There is nothing to try again: no clip has failed, apart from any that people have begun.",
  all: "There is nothing to draft: every clip that is ready has been begun or is screened out.",
  compare:
    "There is nothing to compare with. That takes clips that nobody has begun, drafted once, by another model, method or prompt.",
};

/** Those that failed come last, so that a limit reaches clips that were never tried. */
function candidatesIn(projectId: string, { recipe, promptVersion }: Drafter["origin"]): Promise<Candidate[]> {
  return db().$queryRaw<Candidate[]>`
    SELECT item.id, drafts.id IS NULL AS undrafted,
      COALESCE(last.state = 'failed' AND (drafts.id IS NULL OR drafts."createdAt" < last."createdAt"), false) AS failed,
      COALESCE(drafts.source = 'model' AND drafts."rivalId" IS NULL AND second.id IS NULL
        AND (drafts.recipe, drafts."promptVersion") IS DISTINCT FROM (${recipe}, ${promptVersion}), false) AS compare
    FROM "Item" item
    LEFT JOIN "DraftRun" drafts ON drafts.id = item."draftRunId"
    LEFT JOIN "DraftRun" second ON second."rivalId" = drafts.id
    LEFT JOIN LATERAL (
      SELECT step.state, run."createdAt" FROM "Step" step JOIN "Run" run ON run.id = step."runId"
      WHERE step."itemId" = item.id AND run.kind = 'draft' AND step.state <> 'waiting'
        AND run.options->>'which' <> 'compare'
      ORDER BY run."createdAt" DESC LIMIT 1
    ) last ON true
    WHERE item."projectId" = ${projectId} AND item.state = 'ready'
      AND item."playableHash" IS NOT NULL AND item."begunAt" IS NULL AND NOT ${IS_SCREENED_OUT}
    ORDER BY failed, item.key`;
}

function choose(candidates: Candidate[], { which, itemIds }: DraftingOrder): string[] {
  const named = itemIds && new Set(itemIds);
  return candidates
    .filter((candidate) => which === "all" || candidate[which])
    .map((candidate) => candidate.id)
    .filter((id) => named?.has(id) ?? true);
}

async function estimateFor(itemIds: string[], drafter: Drafter, options: DraftOptions): Promise<Estimate> {
  if (itemIds.length === 0) return drafter.estimate([]);
  const parts: Estimate[] = [];
  for (let start = 0; start < itemIds.length; start += BATCH) {
    const items = await db().item.findMany({
      where: { id: { in: itemIds.slice(start, start + BATCH) } },
      select: { playable: true, track: { select: { cues: true } } },
    });
    parts.push(drafter.estimate(items.flatMap((item) => clipToDraft(item, options) ?? [])));
  }
  return { ...sumOfEstimates(parts), clips: parts.reduce((sum, { clips }) => sum + clips, 0) };
}

async function planOrder(
  project: Project,
  order: DraftingOrder,
): Promise<PlannedRun & { options: DraftOptions }> {
  const { which, method = "tracer", effort, stages, sound } = order;
  const prompts = order.builtInPrompts ? {} : await overridesOf(project, method);
  const options = { which, method, effort, stages, sound, prompts };
  const drafter = await drafterOf(project, order.modelId, options);
  const { tried, untried } = trialOf(
    choose(await candidatesIn(project.id, drafter.origin), order),
    order.limit,
  );
  return { itemIds: tried, untried, estimate: await estimateFor(tried, drafter, options), options };
}

export async function estimateDrafting(
  actor: Actor,
  projectId: string,
  order: DraftingOrder,
): Promise<Estimate> {
  const { project } = await authorize(actor, projectId, "draft");
  return (await planOrder(project, order)).estimate;
}

/** Drafts ready items that nobody has begun. A conflict's details hold the `runId` of the run that is under way. */
export async function startDrafting(actor: Actor, projectId: string, order: DraftingOrder): Promise<RunView> {
  const { project } = await authorize(actor, projectId, "draft");
  const planned = await planOrder(project, order);
  if (!hasFfmpeg()) throw ffmpegMissing();
  if ((await db().item.count({ where: { projectId } })) === 0) {
    throw new ExpectedError("invalid", "This project has no clips yet. Import some first.");
  }
  const nothingToDo = NOTHING_TO_DRAFT[order.which];
  return startModelRun({ projectId, kind: "draft", modelId: order.modelId, ...planned, nothingToDo });
}
