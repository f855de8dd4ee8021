import { db } from "@/lib/platform/database/client";
import type { Params, Rules } from "../route-rule";
import { model } from "./models";

async function suggestion({ projectId }: Params): Promise<Params> {
  const { id: episodeId } = await db().episode.findFirstOrThrow({ where: { projectId } });
  const { id: runId } = await db().run.create({ data: { projectId, kind: "polish", state: "finished" } });
  const texts = { field: "event", language: "en", promptVersion: "", before: "a", after: "b" };
  return { suggestionId: (await db().polish.create({ data: { runId, episodeId, ...texts } })).id };
}

export const rules: Rules = {
  "GET /runs/{runId}/failures": { from: "lead" },
  "GET /projects/{projectId}/polishing": { from: "lead" },
  "POST /projects/{projectId}/polishing": { from: "lead", body: { modelId: "{modelId}" }, fresh: model },
  "GET /projects/{projectId}/polishing/items/{itemId}": { from: "lead" },
  "PUT /projects/{projectId}/polishing/suggestions/{suggestionId}": {
    from: "lead",
    body: { state: "declined" },
    fresh: suggestion,
  },
};
