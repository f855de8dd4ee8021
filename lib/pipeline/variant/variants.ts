import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { JsonObject } from "@/lib/protocols/protocol";
import { changesIn, lossesIn, type VariantChange } from "@/lib/protocols/variant/changes";
import { canBeVaried, faultsIn, type VariableProtocol } from "@/lib/protocols/variant/faults";
import { published, type PublishedVariant } from "@/lib/protocols/variant/published";
import { variantSchema } from "@/lib/protocols/variant/schema";
import type { UsageRow } from "@/lib/protocols/variant/usage";
import { listsOf, NO_VARIANT, type SavedVariant, type Variant } from "@/lib/protocols/variant/variant";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { protocolOf } from "../projects";
import { impactOnPairs, type PairImpact, remakePairs } from "./remake-pairs";
import { projectAsItIs, variantOf } from "./stored";
import { loadUsage } from "./usage";

export const variantChangeSchema = z.object({
  variant: variantSchema,
  basedOn: z
    .int()
    .min(0)
    .describe("The version that was edited. Where a later one exists, it is a conflict."),
});

export interface VariantRequest {
  variant: Variant;
  basedOn: number;
}

export interface VariantView {
  /** 0 until one is saved. */
  version: number;
  variant: Variant;
  /** Some QA pairs do not follow it yet. Saving it again finishes them. */
  isUnfinished: boolean;
  usage: UsageRow[];
}

export interface VariantPreview {
  changes: VariantChange[];
  pairs: PairImpact;
}

async function openVariable(
  actor: Actor,
  projectId: string,
): Promise<{ project: Project; protocol: VariableProtocol }> {
  const { project } = await authorize(actor, projectId, "manage");
  const { protocol } = protocolOf(project);
  if (canBeVaried(protocol)) return { project, protocol };
  throw new ExpectedError("invalid", `The fields and labels of ${protocol.name} cannot be changed.`);
}

async function viewOf(project: Project, { variability }: VariableProtocol): Promise<VariantView> {
  const { version, isUnfinished = false, ...variant } = variantOf(project) ?? { ...NO_VARIANT, version: 0 };
  return {
    version,
    variant,
    isUnfinished,
    usage: await loadUsage(project.id, listsOf(variability, variant)),
  };
}

export async function getVariant(actor: Actor, projectId: string): Promise<VariantView> {
  const { project, protocol } = await openVariable(actor, projectId);
  return viewOf(project, protocol);
}

/** For the commands that read files alone. */
export async function getVariantFile(
  actor: Actor,
  projectId: string,
): Promise<{ variant: PublishedVariant | null }> {
  const saved = variantOf((await openVariable(actor, projectId)).project);
  return { variant: saved ? published(saved) : null };
}

function overtaken(): ExpectedError {
  const message = "Someone else has changed the fields and labels since you began. Yours were not saved.";
  return new ExpectedError("conflict", message);
}

/** Refuses a variant that is faulty, that would strand an answer, or that was written on an older one. */
async function checkedChanges(
  project: Project,
  protocol: VariableProtocol,
  request: VariantRequest,
): Promise<VariantChange[]> {
  const { version, variant: before, usage } = await viewOf(project, protocol);
  const revision = { protocol, before, after: request.variant, usage };
  const faults = faultsIn(protocol, request.variant);
  const changes = faults.length > 0 ? undefined : changesIn(revision);
  // A request that is sent again finds its own variant saved.
  if (version !== request.basedOn && changes?.length !== 0) throw overtaken();
  const errors = changes ? lossesIn(revision) : faults;
  if (changes && errors.length === 0) return changes;
  throw new ExpectedError("invalid", errors.map(({ field, message }) => `${field}: ${message}`).join("\n"), {
    errors,
  });
}

/** What saving would do. Nothing is written. */
export async function previewVariant(
  actor: Actor,
  projectId: string,
  request: VariantRequest,
): Promise<VariantPreview> {
  const { project, protocol } = await openVariable(actor, projectId);
  const changes = await checkedChanges(project, protocol, request);
  const variant = JSON.parse(JSON.stringify(request.variant)) as JsonObject;
  const settings = { ...fromJson<JsonObject>(project.settings), variant };
  return { changes, pairs: await impactOnPairs({ ...project, settings }) };
}

/** In one statement, so that of two saves at once only one gets through. */
async function replaceVariant(projectId: string, basedOn: number, variant: SavedVariant): Promise<boolean> {
  const count = await db().$executeRaw`
    UPDATE "Project" SET settings = jsonb_set(settings, '{variant}', ${JSON.stringify(variant)}::jsonb)
    WHERE id = ${projectId} AND COALESCE((settings -> 'variant' ->> 'version')::int, 0) = ${basedOn}`;
  return count > 0;
}

async function finish(project: Project): Promise<void> {
  const { isUnfinished, ...variant } = variantOf(project) ?? { ...NO_VARIANT, version: 0 };
  if (!isUnfinished) return;
  await remakePairs(project);
  // Where a later version was saved meanwhile, finishing is that save's to do.
  await replaceVariant(project.id, variant.version, variant);
}

/** Makes the next version, unless nothing differs, and brings the QA pairs in line. */
export async function saveVariant(
  actor: Actor,
  projectId: string,
  request: VariantRequest,
): Promise<VariantView> {
  const { project, protocol } = await openVariable(actor, projectId);
  const changes = await checkedChanges(project, protocol, request);
  if (changes.length > 0) {
    const version = request.basedOn + 1;
    const isSaved = await replaceVariant(projectId, request.basedOn, {
      ...request.variant,
      version,
      isUnfinished: true,
    });
    if (!isSaved) throw overtaken();
    const told = changes.map(({ text }) => text).join(" ");
    await logActivity(actor, projectId, `saved variant ${version} of the fields and labels. ${told}`);
  }
  await finish(await projectAsItIs(db(), project));
  return viewOf(await projectAsItIs(db(), project), protocol);
}
