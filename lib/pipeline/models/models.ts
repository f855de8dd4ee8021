import { db, transaction } from "@/lib/platform/database/client";
import type { Model, Provider } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { encryptKey } from "@/lib/platform/models/keys";
import { type ModelOptions, PROVIDERS } from "@/lib/platform/models/limits";
import { type Actor, requireAdmin } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { archivedName } from "./archived-name";
import {
  checked,
  errorsAcrossFields,
  type ModelChange,
  modelChangeSchema,
  type ModelInput,
  modelInputSchema,
  refusal,
} from "./model-input";

export type { ModelChange, ModelInput };

/** What a lead may know of a model. */
export interface ModelChoice {
  id: string;
  name: string;
  frameCount: number;
}

export interface ModelView extends ModelChoice {
  provider: Provider;
  modelId: string;
  baseUrl: string | null;
  hasKey: boolean;
  frameSize: number;
  concurrency: number;
  options: ModelOptions;
}

export interface ModelTest {
  ok: boolean;
  message: string;
  warnings: string[];
  frames: number;
  /** The size of the request. */
  bytes: number;
  seconds: number;
  inputTokens?: number;
  outputTokens?: number;
}

function viewOf(model: Model): ModelView {
  const { id, name, provider, modelId, baseUrl, frameCount, frameSize, concurrency } = model;
  const options = fromJson<ModelOptions>(model.options);
  const hasKey = model.encryptedKey !== null;
  return { id, name, provider, modelId, baseUrl, hasKey, frameCount, frameSize, concurrency, options };
}

function currentModels(): Promise<Model[]> {
  return db().model.findMany({ where: { archivedAt: null }, orderBy: { name: "asc" } });
}

/** No role check: callers authorize. */
export async function requireModel(modelId: string): Promise<Model> {
  const model = await db().model.findFirst({ where: { id: modelId, archivedAt: null } });
  if (!model) throw new ExpectedError("not_found", "There is no such model. It may have been removed.");
  return model;
}

export async function listModels(actor: Actor): Promise<ModelView[]> {
  requireAdmin(actor, "see how models are set up");
  return (await currentModels()).map(viewOf);
}

/** For an admin, or a lead of any project. */
export async function listModelChoices(actor: Actor): Promise<ModelChoice[]> {
  const where = { userId: actor.id, role: "lead", project: { archivedAt: null } } as const;
  if (!actor.isAdmin && (await db().membership.count({ where })) === 0) {
    throw new ExpectedError("forbidden", "Only a lead can see the models.");
  }
  return (await currentModels()).map(({ id, name, frameCount }) => ({ id, name, frameCount }));
}

async function refusingTakenName(name: string, write: Promise<Model>): Promise<ModelView> {
  try {
    return viewOf(await write);
  } catch (error) {
    if (codeOf(error) !== "P2002") throw error;
    throw refusal([{ field: "name", message: `There is already a model named "${name}".` }], "conflict");
  }
}

/** Clips go where a model's address says, so every admin can see who set it. */
function logAddress(actor: Actor, { name, provider, baseUrl }: ModelView): Promise<void> {
  return logActivity(
    actor,
    null,
    `set the address of the model ${name} to ${baseUrl ?? PROVIDERS[provider].address ?? ""}`,
  );
}

export async function createModel(actor: Actor, input: ModelInput): Promise<ModelView> {
  requireAdmin(actor, "set up a model");
  const { apiKey, ...model } = checked(modelInputSchema, input);
  const errors = errorsAcrossFields(model, Boolean(apiKey));
  if (errors.length > 0) throw refusal(errors);
  const encryptedKey = apiKey ? encryptKey(apiKey) : null;
  const data = { ...model, options: toJson(model.options ?? {}), encryptedKey };
  const created = await refusingTakenName(model.name, db().model.create({ data }));
  await logAddress(actor, created);
  return created;
}

export async function changeModel(actor: Actor, modelId: string, change: ModelChange): Promise<ModelView> {
  requireAdmin(actor, "change a model");
  const { apiKey, ...given } = checked(modelChangeSchema, change);
  const before = await requireModel(modelId);
  const { id, hasKey, ...kept } = viewOf(before);
  const changed = Object.entries<unknown>(given).filter(([, value]) => value !== undefined);
  const model = checked(modelInputSchema, { ...kept, ...Object.fromEntries(changed) });

  const keptKey = apiKey === null ? null : before.encryptedKey;
  const encryptedKey = apiKey ? encryptKey(apiKey) : keptKey;
  const errors = errorsAcrossFields(model, encryptedKey !== null);
  const isMoved = model.provider !== before.provider || model.baseUrl !== before.baseUrl;
  // Or a change of address would be a way to read the key.
  if (keptKey && !apiKey && isMoved) {
    const message = "Enter the key again: a stored key is never sent to another provider or address.";
    errors.push({ field: "apiKey", message });
  }
  if (errors.length > 0) throw refusal(errors);
  const data = { ...model, options: toJson(model.options ?? {}), encryptedKey };
  const after = await refusingTakenName(
    model.name,
    db().model.update({ where: { id, archivedAt: null }, data }),
  );
  if (isMoved) await logAddress(actor, after);
  return after;
}

/** Erases its key, frees its name and stops its runs. Its drafts and stored replies stay. */
export async function archiveModel(actor: Actor, modelId: string): Promise<void> {
  requireAdmin(actor, "remove a model");
  const model = await requireModel(modelId);
  await transaction(async (tx) => {
    await tx.model.update({
      where: { id: modelId },
      data: { archivedAt: new Date(), name: archivedName(model), encryptedKey: null },
    });
    await tx.run.updateMany({
      where: { modelId, state: "active" },
      data: { state: "stopped", failure: "An admin removed the model.", endedAt: new Date() },
    });
  });
}
