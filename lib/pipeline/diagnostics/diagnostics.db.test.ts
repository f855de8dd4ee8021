import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { chainWith } from "@/testing/chains";
import { projectOf } from "@/testing/drafting-lab";
import { type Play, type ProviderCall, startProviderServer } from "@/testing/provider-server";
import { benchmarkOf, evaluationOf, linesOf } from "@/testing/small-benchmark";
import { personIn } from "@/testing/study";
import { worked } from "@/testing/text-model";
import { tracerReply } from "@/testing/tracer";
import { retryRun } from "../runs/controls";
import { listReadings, listStatements } from "./findings";
import { startSurface } from "./surface";
import { getSurface } from "./surface-report";
import { estimateUnsupported, startUnsupported } from "./unsupported";
import { getUnsupported } from "./unsupported-report";

const MASKED = chainWith({ anchor: { start: 0, end: 1 } });
const PLAIN = chainWith({
  anchor: { start: 2, end: 3 },
  tactic_type: "None",
  target_affect_state: "Anger",
  goal: undefined,
});

function materialIn({ text }: ProviderCall) {
  return JSON.parse(/^\{"(?:subject|subtitles|person)":.*$/m.exec(text)?.[0] ?? "{}");
}

async function modelThat(reply: (call: ProviderCall) => Play) {
  const server = await startProviderServer({ reply });
  onTestFinished(() => server.close());
  const limits = { frameCount: 2, frameSize: 64, concurrency: 2 };
  const { id } = await db().model.create({
    data: {
      name: randomUUID(),
      provider: "compatible",
      modelId: "m",
      baseUrl: server.compatibleUrl,
      ...limits,
    },
  });
  return { id, calls: server.calls };
}

test("statements are judged against frames, and a failed call waits for a retry instead of counting", async () => {
  const { id: projectId } = await projectOf(2);
  const lines = ["clip-1", "clip-2", "unfilmed"].flatMap((clip) => linesOf(clip, [MASKED]));
  const benchmarkId = await benchmarkOf(projectId, lines);
  const evaluationId = await evaluationOf(benchmarkId, "Examinee", {
    "clip-1-1:T1": {
      facial_expression: "supported, fabricated",
      vocal_cues: "unverifiable",
      fine_description: "fabricated",
    },
    "clip-1-1:T3": { external_reality: "misplaced" },
    "clip-1-1:T5": "No idea.",
    "clip-2-1:T1": { body_language: "supported" },
    "clip-2-1:T3": { external_reality: "fabricated" },
    "unfilmed-1:T3": { external_reality: "fabricated" },
  });
  // Each statement is the verdict that it is to get.
  let isFailing = true;
  const judge = await modelThat((call) => {
    const { texts, statements } = materialIn(call) as Record<
      string,
      { number: number; text: string }[] | undefined
    >;
    if (texts) {
      const split = texts.flatMap(({ number, text }) =>
        text.split(", ").map((statement) => ({ text: number, statement })),
      );
      return { json: { statements: split } };
    }
    if (isFailing && statements?.[0].text === "fabricated") return { fail: "invalid" };
    return {
      json: {
        verdicts: statements?.map(({ number, text }) => ({
          statement: number,
          verdict: text,
          reason: "Seen.",
        })),
      },
    };
  });
  const order = { evaluationId, modelId: judge.id };
  const result = async () => (await getUnsupported(OPERATOR, projectId, benchmarkId)).results[0];

  const trial = await startUnsupported(OPERATOR, projectId, { ...order, limit: 1 });
  await expect(startUnsupported(OPERATOR, projectId, order)).rejects.toThrow("under way");
  expect(await worked(trial)).toMatchObject({ done: 1, untried: 1, estimate: { calls: judge.calls.length } });
  const rest = await worked(await startUnsupported(OPERATOR, projectId, order));
  expect(rest).toMatchObject({ total: 1, failed: 1 });
  expect(await result()).toMatchObject({ due: 4, judged: 3, overall: { rate: { value: 1 / 5 } } });

  isFailing = false;
  const before = judge.calls.length;
  await worked(await retryRun(OPERATOR, rest.id));
  expect(judge.calls.length - before).toBe(1);
  const { id, judged, overall, fields } = await result();
  expect(judged).toBe(4);
  // The clips have 1 of 4 and 1 of 2, and a resample can be either of them twice.
  expect(overall).toEqual({
    counts: { supported: 2, misplaced: 1, fabricated: 2, unverifiable: 1 },
    rate: { value: 2 / 6, interval: [1 / 4, 1 / 2], reason: null },
  });
  expect(fields.map(({ label, rate }) => `${label} ${rate.value}`)).toEqual([
    "External reality 0.5",
    "Face 0.5",
    "Body 0",
    "Voice 0",
  ]);
  expect((await estimateUnsupported(OPERATOR, projectId, order)).calls).toBe(0);

  const verifying = judge.calls.filter((call) => materialIn(call).statements);
  expect(verifying.every(({ images, text }) => images.length >= 4 && text.includes("This is clip-"))).toBe(
    true,
  );
  expect(judge.calls.map(({ text }) => text).join()).not.toMatch(/Examinee|tight smile|younger pupil/);

  const lead = await personIn(projectId, "lead");
  const { findings } = await listStatements(lead, projectId, id, {
    verdict: "fabricated",
    field: "facial_expression",
    page: 1,
  });
  expect(findings).toEqual([
    { lineId: "clip-1-1:T1", about: "Face", text: "fabricated", verdict: "fabricated", reason: "Seen." },
  ]);
  expect(await db().sighting.count({ where: { userId: lead.id } })).toBe(1);
  const elsewhere = await projectOf(0);
  await expect(listStatements(OPERATOR, elsewhere.id, id, { page: 1 })).rejects.toThrow("no such diagnosis");
});

test("three arms describe without a reference, and a judge that knows no arm reads them", async () => {
  const { id: projectId } = await projectOf(2);
  const lines = [...linesOf("clip-1", [MASKED, PLAIN]), ...linesOf("clip-2", [MASKED])];
  const benchmarkId = await benchmarkOf(projectId, lines);
  // Each description is the verdict that it is to get.
  const describer = await modelThat((call) => {
    const { moments, appraisals } = materialIn(call);
    if (!moments) return { json: tracerReply(call) };
    if (appraisals) return { json: { description: "correct" } };
    if (!call.text.includes("Before you describe")) return { json: { description: "display" } };
    return {
      json: { appraisal: "Thinking aloud.", description: call.text.includes("clip-1") ? "correct" : "other" },
    };
  });
  const judge = await modelThat((call) => ({
    json: { reason: "Read.", verdict: materialIn(call).description },
  }));

  const run = await worked(
    await startSurface(OPERATOR, projectId, { benchmarkId, modelId: describer.id, judgeId: judge.id }),
  );
  expect(run).toMatchObject({ done: 2, estimate: { calls: 2 * 2 + 3 + 2 * 3 + 3 * 3 } });
  const [{ id, due, judged, masked, control }] = await getSurface(OPERATOR, projectId, benchmarkId);
  expect([due, judged, masked.chains, control.chains]).toEqual([3, 3, 2, 1]);
  const rows = masked.arms.map(({ arm, shares, gain }) => [
    arm,
    ...Object.values(shares).map(({ value }) => value),
    gain?.value,
  ]);
  expect(rows).toEqual([
    ["plain", 0, 1, 0, undefined],
    ["appraise_first", 0.5, 0, 0.5, 0.5],
    ["given_appraisals", 1, 0, 0, 1],
  ]);
  expect(masked.arms[1].gain?.interval).toEqual([0, 1]);
  expect(control.arms.map(({ shares }) => shares.correct.value)).toEqual([1, 1, 1]);

  const describing = describer.calls.filter((call) => materialIn(call).moments);
  expect(describing.map(({ images }) => images.length)).toEqual([2, 2, 2, 2, 2, 2]);
  expect(describing.filter(({ text }) => text.includes("On relevance."))).toHaveLength(2);
  expect(describer.calls.map(({ text }) => text).join()).not.toMatch(
    /Anger|Happiness|Substitution|tight smile|younger pupil/,
  );
  expect(judge.calls.map(({ text }) => text).join()).not.toMatch(/apprais|Thinking aloud/i);

  const { findings } = await listReadings(OPERATOR, projectId, id, {
    verdict: "other",
    chains: "masked",
    page: 1,
  });
  expect(findings).toMatchObject([
    { lineId: "clip-2-1:T2", about: expect.stringContaining("feels Anger and shows Happiness") },
  ]);

  const unmasked = await benchmarkOf(projectId, linesOf("clip-1", [PLAIN]));
  await expect(
    startSurface(OPERATOR, projectId, { benchmarkId: unmasked, modelId: describer.id, judgeId: judge.id }),
  ).rejects.toThrow("no chain");
});
