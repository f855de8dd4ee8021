import { randomUUID } from "node:crypto";
import { afterAll } from "vitest";
import { db } from "@/lib/platform/database/client";
import { startProviderServer } from "../provider-server";
import type { Params, Rules } from "../route-rule";

const provider = await startProviderServer({ reply: () => ({ fail: "invalid" }) });
afterAll(() => provider.close());

const MODEL = {
  name: "m",
  provider: "compatible" as const,
  modelId: "m",
  baseUrl: provider.compatibleUrl,
  frameCount: 1,
  frameSize: 64,
  concurrency: 1,
};

export async function model(): Promise<Params> {
  return { modelId: (await db().model.create({ data: { ...MODEL, name: randomUUID() } })).id };
}

export const rules: Rules = {
  "POST /projects/{projectId}/drafting": {
    from: "lead",
    body: { which: "all", modelId: "{modelId}" },
    fresh: model,
  },
  "GET /runs/{runId}": { from: "lead" },
  "POST /projects/{projectId}/judging/estimate": {
    from: "lead",
    body: { modelId: "{modelId}" },
    fresh: model,
  },
  "POST /projects/{projectId}/polishing/estimate": {
    from: "lead",
    body: { modelId: "{modelId}" },
    fresh: model,
  },
  "POST /runs/{runId}/pause": { from: "lead" },
  "POST /runs/{runId}/resume": { from: "lead" },
  "POST /runs/{runId}/retry": { from: "lead" },
  "POST /runs/{runId}/cancel": { from: "lead" },
  "GET /models": { from: "lead" },
  "POST /models": { from: "admin", body: MODEL },
  "PATCH /models/{modelId}": { from: "admin", fresh: model },
  "DELETE /models/{modelId}": { from: "admin", fresh: model },
  "POST /models/{modelId}/test": { from: "admin", fresh: model },
};
