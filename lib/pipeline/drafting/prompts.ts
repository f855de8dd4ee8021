import { createHash } from "node:crypto";
import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Project, PromptRevision } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { exchangeOf } from "@/lib/protocols/exchanges";
import {
  DRAFTING_METHODS,
  type DraftingMethod,
  MAX_PROMPT_LENGTH,
  type PromptDefinition,
  promptFaults,
  type PromptOverrides,
  type PromptText,
  samePrompt,
} from "@/lib/protocols/prompt-text";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { protocolOf } from "../projects";
import { variantOf } from "../variant/stored";

const EARLIER_SHOWN = 10;

/** Text from Windows has the same version as the same text from elsewhere. */
const partSchema = textSchema(MAX_PROMPT_LENGTH).overwrite((text) => text.replace(/\r\n?/g, "\n"));
export const promptTextSchema = z.object({ instructions: partSchema, material: partSchema });

export const promptChangeSchema = z.object({
  text: promptTextSchema.nullable().describe("Null goes back to the built-in text."),
  basedOn: z.int().min(0).describe("The revision that was changed."),
});

export interface PromptView extends PromptDefinition {
  /** 0 where it was never changed. */
  revision: number;
  /** Null while the built-in text holds. */
  own: PromptText | null;
  /** Texts that it has had, the latest first. */
  earlier: { revision: number; at: string; text: PromptText }[];
}

export interface PromptsView {
  prompts: PromptView[];
  /** What a draft that is made now is marked with. */
  versions: Record<string, string>;
}

function textOf({ instructions, material }: PromptRevision): PromptText | null {
  return instructions === null || material === null ? null : { instructions, material };
}

async function promptsOf(project: Project): Promise<PromptView[]> {
  const rows = await db().promptRevision.findMany({
    where: { projectId: project.id },
    orderBy: { revision: "desc" },
  });
  return exchangeOf(protocolOf(project).protocol).prompts.map((definition) => {
    const [latest, ...before] = rows.filter(({ key }) => key === definition.key);
    const earlier = before.flatMap((row) => {
      const text = textOf(row);
      return text ? { revision: row.revision, at: row.createdAt.toISOString(), text } : [];
    });
    return {
      ...definition,
      revision: latest?.revision ?? 0,
      own: latest ? textOf(latest) : null,
      earlier: earlier.slice(0, EARLIER_SHOWN),
    };
  });
}

function overridesIn(prompts: readonly PromptView[], method: DraftingMethod): PromptOverrides {
  const used = prompts.filter((prompt) => prompt.method === method);
  return Object.fromEntries(used.flatMap(({ key, own }) => (own ? [[key, own]] : [])));
}

/** The project's own texts for the prompts that this method uses. No role check: callers authorize. */
export async function overridesOf(project: Project, method: DraftingMethod): Promise<PromptOverrides> {
  return overridesIn(await promptsOf(project), method);
}

/** The built-in version, any variant's, and after a `+` a hash of any texts that override it. */
export function promptVersionOf(
  project: Project,
  method: DraftingMethod,
  overrides: PromptOverrides,
): string {
  const { protocol, settings } = protocolOf(project);
  const exchange = exchangeOf(protocol);
  const { promptVersion } = method === "tracer" ? exchange.tracing(settings) : exchange.drafting;
  const texts = Object.keys(overrides)
    .sort()
    .map((key) => [key, overrides[key]?.instructions, overrides[key]?.material]);
  const variant = variantOf(project);
  const base = variant ? `${promptVersion}-variant-${variant.version}` : promptVersion;
  if (texts.length === 0) return base;
  return `${base}+${createHash("sha256").update(JSON.stringify(texts)).digest("hex").slice(0, 8)}`;
}

async function viewOf(project: Project): Promise<PromptsView> {
  const prompts = await promptsOf(project);
  const versions = DRAFTING_METHODS.map((method): [string, string] => [
    method,
    promptVersionOf(project, method, overridesIn(prompts, method)),
  ]);
  return { prompts, versions: Object.fromEntries(versions) };
}

export async function getPrompts(actor: Actor, projectId: string): Promise<PromptsView> {
  return viewOf((await authorize(actor, projectId, "draft")).project);
}

/** Holds from the next run on. One that is under way keeps the texts that it began with. */
export async function changePrompt(
  actor: Actor,
  projectId: string,
  key: string,
  { text, basedOn }: z.infer<typeof promptChangeSchema>,
): Promise<PromptsView> {
  const { project } = await authorize(actor, projectId, "draft");
  const prompt = (await promptsOf(project)).find((candidate) => candidate.key === key);
  if (!prompt) throw new ExpectedError("not_found", `There is no prompt "${key}".`);
  const faults = text ? promptFaults(prompt, text) : [];
  if (faults.length > 0) throw new ExpectedError("invalid", faults.join("\n"));
  if (samePrompt(text ?? prompt.builtIn, prompt.own ?? prompt.builtIn)) return viewOf(project);

  const own = text && !samePrompt(text, prompt.builtIn) ? text : null;
  const data = { projectId, key, revision: basedOn + 1, ...own };
  const isSaved =
    basedOn === prompt.revision &&
    (await db().promptRevision.createMany({ data, skipDuplicates: true })).count > 0;
  if (!isSaved)
    throw new ExpectedError("conflict", "Someone else changed this prompt meanwhile. Yours is not saved.");
  await logActivity(actor, projectId, `${own ? "changed" : "reset"} the prompt "${prompt.title}"`);
  return viewOf(project);
}
