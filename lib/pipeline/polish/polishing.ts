import { db } from "@/lib/platform/database/client";
import type { Polish, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { textTokens } from "@/lib/platform/models/tokens";
import { type Field, fieldsOf, type Person, type Values } from "@/lib/protocols/field";
import { languageName } from "@/lib/protocols/language";
import { isProse, proseOf } from "@/lib/protocols/prose";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { requireModel } from "../models/models";
import { protocolOf } from "../projects";
import { type Estimate, estimateOf, textOf } from "../runs/estimate";
import {
  type ModelOrder,
  modelRun,
  type PlannedRun,
  startModelRun,
  trialOf,
  tryEach,
} from "../runs/model-run";
import type { RunView } from "../runs/runs";
import { itemIdOf } from "../runs/step";
import { type FieldText, POLISH_PROMPT_VERSION, polishRequest, readPolished } from "./polish-prompt";

interface Unpolished {
  itemId: string;
  episodeId: string;
  rosterId: string;
  texts: FieldText[];
}

/** What someone said is a fact of the clip, in whatever words and language they said it. */
function mayBePolished(field: Field): boolean {
  return isProse(field) && !(field.kind === "text" && field.quotesSpeech);
}

/** Another model may try a text that this one left alone, or whose wording was declined. */
function settles(
  earlier: Polish & { run: { modelId: string | null } },
  text: string,
  modelId: string,
): boolean {
  if (earlier.state === "accepted") return earlier.after === text;
  return earlier.before === text && (earlier.state === "pending" || earlier.run.modelId === modelId);
}

async function findUnpolished(project: Project, modelId: string, itemId?: string): Promise<Unpolished[]> {
  const { protocol, settings } = protocolOf(project);
  const fields = fieldsOf(protocol.form(settings)).filter(mayBePolished);
  const episodes = await db().episode.findMany({
    where: { projectId: project.id, itemId, resolutionId: { not: null } },
    include: {
      resolution: { select: { values: true, rosterId: true } },
      polishes: {
        where: { language: settings.answerLanguage },
        include: { run: { select: { modelId: true } } },
      },
    },
    orderBy: [{ item: { key: "asc" } }, { position: "asc" }],
  });
  return episodes.flatMap(({ id, itemId, resolution, polishes }) => {
    const values = fromJson<Values>(resolution?.values ?? {});
    const texts = fields.flatMap((field) => {
      const text = proseOf(values[field.key]);
      if (text === undefined) return [];
      return polishes.some((each) => each.field === field.key && settles(each, text, modelId))
        ? []
        : { field, text };
    });
    return resolution && texts.length > 0
      ? { itemId, episodeId: id, rosterId: resolution.rosterId, texts }
      : [];
  });
}

async function planOrder(project: Project, { modelId, limit }: ModelOrder): Promise<PlannedRun> {
  const model = await requireModel(modelId);
  const unpolished = await findUnpolished(project, modelId);
  const { tried, untried } = trialOf([...new Set(unpolished.map(({ itemId }) => itemId))], limit);
  const chosen = new Set(tried);
  const language = protocolOf(project).settings.answerLanguage;
  const calls = unpolished
    .filter(({ itemId }) => chosen.has(itemId))
    .map(({ texts }) => ({
      text: textOf(polishRequest(texts, [], language)),
      outputTokens: textTokens(JSON.stringify(texts.map(({ field, text }) => [field.key, text]))),
    }));
  const replies = "Each reply is taken to be as long as the texts that it rewords.";
  return { itemIds: tried, untried, estimate: estimateOf(model, { clips: tried.length, calls, replies }) };
}

export async function estimatePolishing(
  actor: Actor,
  projectId: string,
  order: ModelOrder,
): Promise<Estimate> {
  const { project } = await authorize(actor, projectId, "review");
  return (await planOrder(project, order)).estimate;
}

/** It makes suggestions. Nothing that is verified changes until someone accepts one. */
export async function startPolishing(actor: Actor, projectId: string, order: ModelOrder): Promise<RunView> {
  const { project } = await authorize(actor, projectId, "review");
  const run = await startModelRun({
    projectId,
    kind: "polish",
    modelId: order.modelId,
    ...(await planOrder(project, order)),
    nothingToDo: "There is nothing to polish: no verified text is new to this model.",
  });
  const language = languageName(protocolOf(project).settings.answerLanguage);
  await logActivity(
    actor,
    projectId,
    `had ${run.modelName ?? "a model"} polish the verified texts in ${language}`,
  );
  return run;
}

export const planPolishing = modelRun(({ run, project, model, ask }) => {
  const language = protocolOf(project).settings.answerLanguage;

  return async (step) => {
    const { signal, note } = step;
    const unpolished = await findUnpolished(project, model.id, itemIdOf(step));
    await tryEach(unpolished, async ({ episodeId, rosterId, texts }) => {
      const roster = await db().roster.findUniqueOrThrow({ where: { id: rosterId } });
      const people = fromJson<Person[]>(roster.people).map(({ label }) => label);
      const request = polishRequest(texts, people, language);
      const { value } = await ask({ request, read: (json) => readPolished(json, texts), signal, note });

      const shared = { runId: run.id, episodeId, language, promptVersion: POLISH_PROMPT_VERSION };
      const data = texts.map(({ field: { key: field }, text: before }) => {
        const after = value[field] ?? before;
        return {
          ...shared,
          field,
          before,
          after,
          state: after === before ? "unchanged" : "pending",
        } as const;
      });
      await db().polish.createMany({ data, skipDuplicates: true });
    });
  };
});
