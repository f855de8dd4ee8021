import { describe, expect, it, onTestFinished, vi } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { clipOf, DRAFT, draftingLab, ended, gate, KEY, until, workerForTest } from "@/testing/drafting-lab";
import type { Play } from "@/testing/provider-server";
import { changeModel } from "../models/models";
import { listFailures } from "../runs/runs";

const KINDS = [
  { provider: "openai", modelId: "gpt-5" },
  { provider: "gemini", modelId: "gemini-2.5-flash" },
  { provider: "anthropic", modelId: "claude-sonnet-4-5" },
  { provider: "compatible", modelId: "qwen2.5vl:7b" },
] as const;

const WHOLE = JSON.stringify(DRAFT);

/** These in turn, and then drafts. */
function playing(...plays: Play[]) {
  return () => plays.shift() ?? WHOLE;
}

async function causeIn(run: { id: string }) {
  return (await listFailures(OPERATOR, run.id))[0]?.cause;
}

describe.each(KINDS)("$provider", (model) => {
  it("is sent real frames and timed subtitles, and its reply becomes the clip's drafts", async () => {
    const lab = await draftingLab({ model: { ...model, frameCount: 4 } });
    expect(await lab.draft()).toMatchObject({ state: "finished", total: 1, done: 1, warning: null });

    const [call] = lab.server.calls;
    expect(lab.server.calls).toHaveLength(1);
    expect(call).toMatchObject({ provider: model.provider, model: model.modelId, format: "json_schema" });
    expect(call.images.map(({ width, height }) => [width, height])).toEqual(Array(4).fill([160, 90]));
    expect(new Set(call.images.map(({ jpeg }) => Buffer.from(jpeg).toString("hex"))).size).toBeGreaterThan(1);
    expect(call.text).toContain("Frame at 0.5 s:\nFrame at 1.5 s:\nFrame at 2.5 s:\nFrame at 3.5 s:");
    expect(call.text).toMatch(/\[0\.8–[\d.]+\] Marta: Before we lock up/);

    const item = await db().item.findFirstOrThrow({
      where: { projectId: lab.project.id },
      include: {
        slots: true,
        draftRun: { include: { roster: true } },
        episodes: { include: { draft: true } },
      },
    });
    expect(item.draftRun).toMatchObject({ source: "model", author: lab.model.name, heardSound: false });
    expect(item.draftRun?.roster.people).toMatchObject([{ label: DRAFT.roster[0] }]);
    expect(item.episodes.map((episode) => episode.draft?.values)).toEqual(DRAFT.chains);
    expect(item.slots).toHaveLength(1);
  });

  it("is tried again after a rate limit, an overload and a dropped connection", async () => {
    const reply = playing(
      { fail: "rate_limit", retryAfterSeconds: 0.05 },
      { fail: "overloaded" },
      { hangUp: true },
    );
    const lab = await draftingLab({ model, reply });
    expect(await lab.draft()).toMatchObject({ state: "finished", done: 1 });
    expect(lab.server.calls).toHaveLength(4);
  });

  it.each([
    ["bad_key", "refused the key"],
    ["no_quota", "quota or credit is spent"],
    ["unknown_model", "no such model"],
  ] as const)("stops the run at the first %s", async (fail, words) => {
    const lab = await draftingLab({ model, clips: 3, reply: () => ({ fail }) });
    const run = await lab.draft();
    expect(run).toMatchObject({
      state: "stopped",
      failed: 0,
      waiting: 3,
      failure: expect.stringContaining(words),
    });
    expect(lab.server.calls).toHaveLength(1);
  });

  it("is asked once more after a refusal, which is then shown on the clip", async () => {
    const lab = await draftingLab({ model, reply: () => ({ text: "I cannot help.", finish: "refused" }) });
    expect(await causeIn(await lab.draft())).toMatch(
      /^The model refused to answer\. \((I cannot help\.|SAFETY)\) Asked 2/,
    );
    expect(lab.server.calls).toHaveLength(2);
  });

  it("is given more room after a cut-off reply, which never becomes a draft however whole it looks", async () => {
    const lab = await draftingLab({ model, reply: () => ({ text: WHOLE, finish: "cut_off" }) });
    expect(await causeIn(await lab.draft())).toContain("cut off");
    const [first, second, third] = lab.server.calls.map((call) => call.maxOutputTokens!);
    expect([second, third > second]).toEqual([first * 2, true]);
    expect(await lab.drafts()).toEqual([]);
  });
});

describe("replies", () => {
  it("takes the draft from an Anthropic model that is given its schema as a tool", async () => {
    const lab = await draftingLab({ model: { provider: "anthropic", modelId: "claude-sonnet-4-20250514" } });
    expect(await lab.draft()).toMatchObject({ done: 1 });
  });

  it("names the fault to the model, and reads its next reply out of a fence", async () => {
    const lab = await draftingLab({
      reply: playing(WHOLE.slice(0, -2), '{"people": []}', `Here:\n\`\`\`json\n${WHOLE}\n\`\`\``),
    });
    expect(await lab.draft()).toMatchObject({ done: 1 });
    expect(lab.server.calls[1].text).toContain("The reply is not valid JSON");
    expect(lab.server.calls[2].text).toContain('no list "chains"');
    expect(await db().modelCall.count({ where: { modelId: lab.model.id } })).toBe(3);
  });

  it("stores a reply that holds characters which Postgres refuses", async () => {
    const chains = [{ ...DRAFT.chains[0], event: "a\0b\ud800" }];
    const lab = await draftingLab({ reply: playing("\0\ud800", { json: { ...DRAFT, chains } }) });
    expect(await lab.draft()).toMatchObject({ done: 1 });
  });

  it("does not ask again where a filter blocked the request", async () => {
    const lab = await draftingLab({ model: KINDS[1], reply: () => ({ text: "", finish: "blocked" }) });
    expect(await causeIn(await lab.draft())).toBe(
      "The provider's content filter blocked the request. (PROHIBITED_CONTENT)",
    );
    expect(lab.server.calls).toHaveLength(1);
  });

  it("falls back to json_object on a server without schemas, and remembers it", async () => {
    const refusal = { fail: "invalid", message: "This response_format type is unavailable now" } as const;
    const lab = await draftingLab({
      model: KINDS[3],
      clips: 2,
      reply: (call) => (call.schema ? refusal : WHOLE),
    });
    expect(await lab.draft()).toMatchObject({ done: 2 });
    expect(lab.server.calls.map((call) => call.format)).toEqual([
      "json_schema",
      "json_object",
      "json_object",
    ]);
  });

  it("warns where the server counted far fewer prompt tokens than were sent, and asks afresh next time", async () => {
    const lab = await draftingLab({ model: KINDS[3], reply: playing({ json: DRAFT, inputTokens: 200 }) });
    expect((await lab.draft()).warning).toContain("counted 200 prompt tokens");
    expect(await lab.draft({ which: "all" })).toMatchObject({ done: 1, warning: null });
  });

  it("asks again for failed clips in a new run, but never where a usable reply is stored", async () => {
    const lab = await draftingLab({ clips: 2, reply: playing("no", "no", "no") });
    const first = await lab.draft();
    expect(await listFailures(OPERATOR, first.id)).toEqual([
      { clip: "clip-1", cause: 'The reply is not valid JSON: "no" Asked 3 times.' },
    ]);
    expect(await lab.draft({ which: "failed" })).toMatchObject({ total: 1, done: 1 });
    expect(await lab.draft({ which: "all" })).toMatchObject({ total: 2, done: 2 });
    expect(lab.server.calls.map(clipOf)).toEqual(["clip-1", "clip-1", "clip-1", "clip-2", "clip-1"]);
    await expect(lab.start({ which: "failed" })).rejects.toThrow("nothing to try again");
  });
});

describe("failures", () => {
  it("fails the one clip that the provider keeps failing on, and goes on", async () => {
    const lab = await draftingLab({
      clips: 2,
      reply: (call) => (clipOf(call) === "clip-1" ? { fail: "server_error" } : WHOLE),
    });
    const run = await lab.draft();
    expect(run).toMatchObject({ state: "finished", done: 1, failed: 1 });
    expect(await causeIn(run)).toBe(
      "The provider failed. (HTTP 500: The server had an error.) Tried 6 times.",
    );
  });

  it("stops where every request is rejected, and starts the next run with other clips", async () => {
    const lab = await draftingLab({ clips: 7, reply: playing(...Array(5).fill({ fail: "too_large" })) });
    const run = await lab.draft();
    expect(run).toMatchObject({ state: "stopped", failed: 4, waiting: 3 });
    expect(run.failure).toContain("fewer or smaller frames");
    await lab.draft({ limit: 1 });
    expect(clipOf(lab.server.calls[5])).toBe("clip-5");
  });

  it("stops, failing no clip, where the address stays unreachable", async () => {
    const lab = await draftingLab({ clips: 3 });
    await lab.server.close();
    const run = await lab.draft();
    expect(run).toMatchObject({ state: "stopped", failed: 0, waiting: 3 });
    expect(run.failure).toContain("nothing is listening there");
  });

  it("stops where the rate limit never lifts, or asks for hours", async () => {
    const lab = await draftingLab({
      reply: playing(
        { fail: "rate_limit", retryAfterSeconds: 7200 },
        ...Array(10).fill({ fail: "rate_limit" }),
      ),
    });
    expect((await lab.draft()).failure).toContain("a wait of 120 minutes");
    expect((await lab.draft()).failure).toContain("Tried 10 times");
  });

  it("keeps a key that the provider echoes out of every record, view and log line", async () => {
    const stderr = vi.spyOn(process.stderr, "write");
    const { log } = await import("@/lib/platform/log");
    const { level } = log;
    log.level = "trace";
    onTestFinished(() => {
      log.level = level;
      stderr.mockRestore();
    });
    const echo = `Bad header: Bearer ${KEY}, or ${KEY.slice(0, 14)}`;
    const reply = playing({ fail: "invalid", message: echo }, ...Array(3).fill(`I was sent ${KEY}`));
    const lab = await draftingLab({ clips: 2, reply });
    const failed = await lab.draft();
    expect(await causeIn(failed)).toContain("Bearer [key], or [key]");
    const changed = await changeModel(OPERATOR, lab.model.id, { apiKey: `${KEY}-old` });
    const stopped = await lab.draft();
    expect(stopped.failure).toContain("Incorrect API key provided");

    const records = await db().model.findMany({
      include: { calls: true, runs: { include: { steps: true } } },
    });
    const everything = JSON.stringify([records, lab.model, changed, failed, stopped, stderr.mock.calls]);
    expect(everything).not.toContain(KEY.slice(6, 14));
  });
});

describe("which clips", () => {
  it("leaves a clip alone that is begun before the run, before its call or during its call", async () => {
    const { open, opened } = gate();
    const lab = await draftingLab({ clips: 4, reply: () => opened.then(() => WHOLE) });
    const begin = (key: string) =>
      db().item.updateMany({ where: { projectId: lab.project.id, key }, data: { begunAt: new Date() } });
    await begin("clip-1");
    const { id } = await lab.start({ which: "all" });
    await workerForTest();
    await until(() => lab.server.calls.length === 1);
    await begin("clip-2");
    await begin("clip-3");
    open();
    expect(await ended(id)).toMatchObject({ total: 3, skipped: 2, done: 1 });
    expect(lab.server.calls.map(clipOf)).toEqual(["clip-2", "clip-4"]);
    expect(await lab.drafts()).toHaveLength(1);
  });

  it("takes only the named clips of its own project", async () => {
    const [lab, other] = [await draftingLab({ clips: 2 }), await draftingLab()];
    const items = await db().item.findMany({
      where: { OR: [{ projectId: other.project.id }, { projectId: lab.project.id, key: "clip-2" }] },
    });
    expect(await lab.draft({ itemIds: items.map((item) => item.id) })).toMatchObject({ total: 1 });
    expect(lab.server.calls.map(clipOf)).toEqual(["clip-2"]);
  });

  it("starts one run where several are asked for at once", async () => {
    const lab = await draftingLab();
    const starts = await Promise.allSettled([lab.start(), lab.start(), lab.start()]);
    const outcomes = starts.map((start) => (start.status === "fulfilled" ? "started" : start.reason.code));
    expect(outcomes.sort()).toEqual(["conflict", "conflict", "started"]);
  });

  it("says why it cannot start: no clips, no such model, no ffmpeg", async () => {
    const lab = await draftingLab({ clips: 0 });
    await expect(lab.start()).rejects.toThrow("no clips yet");
    await expect(lab.start({ modelId: "gone" })).rejects.toThrow("no such model");
    vi.stubEnv("PATH", process.env.UNDERTONE_DATA);
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(lab.start()).rejects.toThrow("ffmpeg is not installed");
  });
});
