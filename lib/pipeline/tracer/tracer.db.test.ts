import { describe, expect, it } from "vitest";
import { db } from "@/lib/platform/database/client";
import { blueprint } from "@/lib/protocols/blueprint/protocol";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { exportedPair } from "@/lib/protocols/pair";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import type { Reasoning } from "@/lib/protocols/reasoning";
import type { AskedLine } from "@/lib/protocols/tracing";
import { OPERATOR } from "@/lib/team/access";
import { chainWith, NO_CONTEXT, NOOR, TEACHER } from "@/testing/chains";
import { draftingLab, ended, QUICK, until, workerForTest } from "@/testing/drafting-lab";
import { launch } from "@/testing/launch";
import type { ProviderCall } from "@/testing/provider-server";
import { standInNodes, tracerCallOf, tracerReply } from "@/testing/tracer";
import { requireModel } from "../models/models";
import { retryRun } from "../runs/controls";
import { askerFor } from "../runs/model-run";
import { listFailures } from "../runs/runs";
import { answererFor } from "./answer";
import { estimateTracerAnswers } from "./estimate";
import { framesFor, framesWithin } from "./pictures";
import { observerAndReasoner, tracerOf } from "./tracer";

const CHAIN = chainWith({
  anchor: { start: 0.8, end: 3.5, kind: "utterance", speaker: NOOR, text: "Before we lock up" },
  verbal_content: 'Says "before we lock up".',
});
const WHOLE = [
  "roster",
  "attribute",
  "observe",
  "propose",
  "appraise",
  "recipient",
  "derive",
  "derive",
  "derive",
];
const TRACER = { method: undefined };

const reply = (call: ProviderCall) => ({ json: tracerReply(call, CHAIN) });

type Lab = Awaited<ReturnType<typeof draftingLab>>;

async function draftOf({ project }: Lab) {
  const where = { episode: { projectId: project.id, current: true } };
  const { values, reasoning } = await db().draft.findFirstOrThrow({ where });
  return { values, reasoning: reasoning as unknown as Reasoning };
}

describe("drafting", () => {
  it.each([
    { provider: "openai", modelId: "gpt-5" },
    { provider: "gemini", modelId: "gemini-2.5-flash" },
    { provider: "anthropic", modelId: "claude-sonnet-4-5" },
    { provider: "compatible", modelId: "qwen2.5vl:7b" },
  ] as const)("takes $provider through every stage, within its limits on schemas", async (model) => {
    const lab = await draftingLab({ model, reply });
    const run = await lab.draft(TRACER);
    expect(run).toMatchObject({ state: "finished", done: 1, warning: null, usage: [{ calls: 9 }] });
    expect(lab.server.calls.map(tracerCallOf)).toEqual(WHOLE);
    expect(lab.server.calls.map(({ images }) => images.length)).toEqual([2, 2, 4, 0, 0, 0, 0, 0, 0]);
    expect(lab.server.calls.every(({ format }) => format === "json_schema")).toBe(true);

    expect(await draftOf(lab)).toMatchObject({ values: CHAIN, reasoning: { flags: [] } });
    expect(await lab.drafts()).toMatchObject([
      {
        author: lab.model.name,
        promptVersion: "blueprint-tracer-1",
        heardSound: false,
        observations: [{ id: "o1", start: 0, end: 1, people: [NOOR, TEACHER] }, {}, {}, { id: "o4" }],
      },
    ]);
  });

  it("gives each stage its model and effort, and observes once however often the rest is asked", async () => {
    const lab = await draftingLab({ reply });
    const eyes = await draftingLab({
      reply,
      clips: 0,
      model: { provider: "gemini", modelId: "gemini-3-pro" },
    });
    const looking = { roster: { modelId: eyes.model.id }, observe: { modelId: eyes.model.id } };
    await db().media.updateMany({ data: { hasAudio: true } });
    await expect(lab.start({ ...TRACER, sound: true })).rejects.toThrow("cannot be sent video");
    await lab.draft({ ...TRACER, sound: true, stages: looking });
    const again = await lab.draft({
      ...TRACER,
      sound: true,
      which: "all",
      stages: { ...looking, derive: { effort: "high" } },
    });

    expect(eyes.server.calls.map((call) => [tracerCallOf(call), call.videos?.length])).toEqual(
      WHOLE.slice(0, 3).map((name) => [name, 1]),
    );
    expect(lab.server.calls.slice(6).map((call) => [tracerCallOf(call), call.effort])).toEqual(
      Array(3).fill(["derive", "high"]),
    );
    expect(again.usage.find(({ modelName }) => modelName === eyes.model.name)).toMatchObject({
      calls: 0,
      reused: 3,
    });
    expect(await lab.drafts()).toContainEqual(
      expect.objectContaining({
        heardSound: true,
        recipe: `TRACER, hearing the sound, with ${eyes.model.name} for roster and observe; ${lab.model.name} for propose and appraise; ${lab.model.name} at high effort for derive`,
      }),
    );
  });

  it("names a broken derivation's fault, takes the mended one, and flags one that stays broken", async () => {
    const lab = await draftingLab({
      reply(call) {
        if (tracerCallOf(call) !== "derive") return reply(call);
        const nodes = standInNodes(call.text, CHAIN);
        if (!call.text.includes("You replied")) nodes.n1?.premises.push("o99");
        if (nodes.n4) nodes.n4.premises = ["n3"];
        return { json: nodes };
      },
    });
    expect(await lab.draft(TRACER)).toMatchObject({ done: 1, usage: [{ calls: 11 }] });
    expect(lab.server.calls[7].text).toContain('- External (n1) cites "o99", which does not exist.');
    expect(lab.server.calls[9].text).toContain("- Manifestation (n4) cites n3, the State node");

    const { values, reasoning } = await draftOf(lab);
    expect(values).toEqual(CHAIN);
    expect(reasoning.flags).toEqual(
      ["facial_expression", "body_language", "vocal_cues", "verbal_content"].map((field) => ({
        field,
        kind: "uncited",
        message: expect.stringMatching(/^This has no valid citation\. Manifestation \(n4\) cites n3/),
      })),
    );
  });

  it("names the stage at which a clip failed, and goes on from there when tried again", async () => {
    let refusals = 3;
    const lab = await draftingLab({
      reply: (call) => (tracerCallOf(call) === "appraise" && refusals-- > 0 ? "{}" : reply(call)),
    });
    const { id } = await lab.draft(TRACER);
    expect((await listFailures(OPERATOR, id))[0].cause).toBe(
      `At the appraise stage, ${lab.model.name}: The reply must be a JSON object with the list "groups". Asked 3 times.`,
    );
    expect(await lab.drafts()).toEqual([]);

    await retryRun(OPERATOR, id);
    await workerForTest();
    expect(await ended(id)).toMatchObject({ done: 1 });
    expect(lab.server.calls.slice(7).map(tracerCallOf)).toEqual(WHOLE.slice(4));
  });

  it("is killed halfway through a clip, and repeats only the call that was in flight", async () => {
    const lab: Lab = await draftingLab({
      reply: (call) => (lab.server.calls.length === 6 ? new Promise<never>(() => undefined) : reply(call)),
    });
    const { id } = await lab.start(TRACER);
    const doomed = launch("worker");
    await until(() => lab.server.calls.length === 6);
    await doomed.stop("SIGKILL");

    await workerForTest({ ...QUICK, leaseMs: 500 });
    expect(await ended(id)).toMatchObject({ done: 1, usage: [{ calls: 9, reused: 0 }] });
    expect(lab.server.calls.map(tracerCallOf)).toEqual(WHOLE.toSpliced(5, 0, "recipient"));
    expect((await draftOf(lab)).values).toEqual(CHAIN);
  });
});

describe("answering", () => {
  const pairs = blueprint.pairs(CHAIN, NO_CONTEXT).map((pair) => {
    const { answer, ...line } = exportedPair(pair, { chainId: "c", clip: "c", video: "", subtitles: null });
    return { answer, line: line as unknown as AskedLine };
  });
  const lines = pairs.map(({ line }) => line);
  const step = { signal: new AbortController().signal, note: () => Promise.resolve() };

  async function tracerIn({ project, model: { id } }: Lab) {
    const run = await db().run.create({
      data: { projectId: project.id, kind: "evaluate", state: "finished" },
    });
    const model = await requireModel(id);
    const setup = {
      tracing: exchangeOf(blueprint).tracing(DEFAULT_SETTINGS),
      stages: observerAndReasoner({ model }, { model }),
    };
    return tracerOf(setup, (asked) => askerFor(run, asked, QUICK));
  }

  it("observes a clip once, without a question, and answers T1 to T5 from the nodes", async () => {
    const lab = await draftingLab({ reply });
    const { playableHash } = await db().item.findFirstOrThrow({ where: { projectId: lab.project.id } });
    const clip = { file: { hash: playableHash! }, duration: 4, cues: [], width: 320, height: 180 };
    const tracer = await tracerIn(lab);
    const answer = answererFor(tracer, clip, lines, step);
    const answers = [];
    for (const line of lines) answers.push(await answer(line));

    expect(answers.map((each) => each.answer)).toEqual(pairs.map((pair) => pair.answer));
    const count = (name: string) => lab.server.calls.filter((call) => tracerCallOf(call) === name).length;
    expect(["attribute", "observe", "appraise", "recipient", "derive"].map(count)).toEqual([1, 1, 1, 1, 9]);
    for (const call of lab.server.calls.filter((each) => tracerCallOf(each) !== "derive")) {
      expect(call.text).not.toMatch(/Known fields|Anger|rehearsal/);
    }
    const [attributing, observing, , deriving] = answers[0].calls;
    expect(attributing.prompt).toContain(`People:\n${TEACHER}\n${NOOR}`);
    expect(observing.prompt.match(/\[image\]/g)).toHaveLength(4);
    expect(deriving).toMatchObject({
      stage: "derive",
      reply: expect.stringContaining("Bitter and wounded."),
    });
    expect(deriving.system + deriving.prompt).not.toContain("Bitter and wounded.");
    // The estimate does not count on questions sharing their appraisals: 2 + 7 + 3 + 9.
    expect(estimateTracerAnswers(tracer, [{ clip, lines }]).calls).toBe(21);
  });

  it("derives from the question alone where all evidence is withheld, and tells no reply from a useless one", async () => {
    const plays = [undefined, "no", "no", "no", { fail: "too_large" } as const];
    const lab = await draftingLab({ clips: 0, reply: (call) => plays.shift() ?? reply(call) });
    const answer = answererFor(await tracerIn(lab), { duration: 4, cues: [] }, lines, step);
    expect(await answer(lines[0])).toMatchObject({
      answer: pairs[0].answer,
      faults: [],
      calls: [{ stage: "derive" }],
    });
    expect(await answer(lines[1])).toMatchObject({ answer: null, calls: Array(3).fill({ reply: "no" }) });
    await expect(answer(lines[2])).rejects.toThrow("too large");
  });

  it("takes fewer frames where the provider demands it", async () => {
    const model = await requireModel((await draftingLab({ clips: 0, model: { frameSize: 3000 } })).model.id);
    const film = { duration: 600, cues: [] };
    expect(framesFor(model, film, "watch")).toEqual({ count: 256, size: 3000 });
    expect(framesFor({ ...model, provider: "anthropic" }, film, "watch")).toEqual({ count: 100, size: 2000 });
    const frames = [0, 1, 2, 3, 4, 5].map((time) => ({ time, jpeg: new Uint8Array(10) }));
    expect(framesWithin(frames, 35).map(({ time }) => time)).toEqual([1, 3, 5]);
  });
});
