import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { viewOfRun } from "@/lib/pipeline/runs/runs";
import { workRun } from "@/lib/pipeline/runs/work-run";
import { db } from "@/lib/platform/database/client";
import { QUICK } from "./drafting-lab";
import { questionIn } from "./provider-question";
import { type Play, startProviderServer } from "./provider-server";

/** A model at a provider server of the test's own. `reply` is given the JSON object that was asked about. */
export async function textModel<Asked>(reply: (asked: Asked) => Play) {
  const server = await startProviderServer({ reply: (call) => reply(questionIn(call)) });
  onTestFinished(() => server.close());
  const settings = {
    modelId: "m",
    baseUrl: server.compatibleUrl,
    frameCount: 1,
    frameSize: 64,
    concurrency: 2,
  };
  const { id, name } = await db().model.create({
    data: { name: randomUUID(), provider: "compatible", ...settings },
  });
  return { id, name, calls: server.calls };
}

/** Works the run in this process, to its end. */
export async function worked({ id }: { id: string }) {
  await workRun(id, new AbortController().signal, QUICK);
  return viewOfRun(id);
}
