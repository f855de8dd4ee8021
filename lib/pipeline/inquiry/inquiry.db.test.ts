import { randomUUID } from "node:crypto";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import { probeVideo } from "@/lib/platform/media/probe";
import { hashFile, keepFile } from "@/lib/platform/media/storage";
import type { InquiryKind } from "@/lib/protocols/inquiry";
import { STUDIES } from "@/lib/protocols/studies";
import { OPERATOR } from "@/lib/team/access";
import { draftingLab, gate, until } from "@/testing/drafting-lab";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { worked } from "@/testing/text-model";
import { createProject } from "../projects";
import { pauseRun, resumeRun, retryRun } from "../runs/controls";
import { eraseInquiryAnswers } from "./erase";
import { listInquiries } from "./list";
import type { InquiryOrder } from "./order";
import { loadInquiries } from "./results";
import { estimateInquiry, removeInquiry, startInquiry } from "./start";

const folder = scratchFolder();

/** One prompt sampled twice, and then a question on the first sample. */
const TWICE: InquiryKind = {
  ...{ key: "twice", name: "Twice", about: "", needs: "texts", promptVersion: "1" },
  options: [{ key: "heat", label: "Heat", help: "", min: 0, max: 1, step: 0.1, usual: 0.7 }],
  questions({ item, answers, options }) {
    const call = {
      system: "",
      temperature: Number(options.heat),
      typical: "yes",
      take: (reply: string) => reply,
    };
    const samples = ["a", "b"].map((key) => ({ ...call, key, user: item.text! }));
    return answers.a ? [...samples, { ...call, key: "why", user: `Why ${String(answers.a)}?` }] : samples;
  },
};

const WATCH: InquiryKind = {
  ...{ key: "watch", name: "Watch", about: "", needs: "videos", promptVersion: "1" },
  questions: () => [
    {
      ...{
        key: "seen",
        system: "Watch.",
        user: "Well?",
        video: { fps: 8 },
        schema: z.object({ ok: z.boolean() }),
      },
      read: (reply) =>
        JSON.stringify(reply) === '{"ok":true}' ? { value: true } : { fault: "It is not ok." },
    },
    { key: "silence", measure: "silence" },
  ],
};

async function lab(given: Parameters<typeof draftingLab>[0], keys: string[] = []) {
  const study = STUDIES.appraisal;
  STUDIES.appraisal = { ...study, inquiries: [TWICE, WATCH] };
  onTestFinished(() => void (STUDIES.appraisal = study));
  const { model, server } = await draftingLab({ clips: 0, model: { provider: "compatible" }, ...given });
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID(), protocol: "appraisal" });
  const add = (key: string, more: object = { text: `Story ${key}` }) =>
    db().item.create({ data: { projectId, key, state: "ready", ...more } });
  const items = [];
  for (const key of keys) items.push(await add(key));
  const orderOf = (order: Partial<InquiryOrder>) => ({ modelId: model.id, kind: "twice", ...order });
  return {
    ...{ projectId, model, server, items, add },
    start: (order: Partial<InquiryOrder> = {}) => startInquiry(OPERATOR, projectId, orderOf(order)),
    estimate: (order: Partial<InquiryOrder> = {}) => estimateInquiry(OPERATOR, projectId, orderOf(order)),
    answers: async () => (await loadInquiries(projectId)).map(({ answers }) => ({ ...answers })),
    replies: () => db().modelCall.count({ where: { modelId: model.id } }),
  };
}

test("an inquiry is tried, paused, retried and taken further, and pays for each sample once", async () => {
  const held = gate();
  let calls = 0;
  const { projectId, server, start, add, answers } = await lab(
    {
      async reply() {
        await held.opened;
        return ++calls === 5 ? { fail: "too_large" } : `r${calls}`;
      },
    },
    ["n1", "n2", "n3"],
  );
  const run = await start({ limit: 2 });
  expect(run).toMatchObject({ total: 2, untried: 1, estimate: { clips: 2, calls: 6, unit: "narrative" } });
  const working = worked(run);
  await until(() => server.calls.length === 1);
  await pauseRun(OPERATOR, run.id);
  held.open();
  await working;
  expect(await answers()).toEqual([{}]);
  await expect(start()).rejects.toMatchObject({ code: "conflict", details: { runId: run.id } });

  expect(await worked(await resumeRun(OPERATOR, run.id))).toMatchObject({ done: 1, failed: 1 });
  expect(await answers()).toEqual([{ n1: { a: "r1", b: "r2", why: "r3" }, n2: { a: "r4", why: "r6" } }]);
  expect(await worked(await retryRun(OPERATOR, run.id))).toMatchObject({ done: 2, usage: [{ calls: 6 }] });

  await add("n4");
  expect(await worked(await start({ options: { heat: "0.70" } }))).toMatchObject({ total: 2, done: 2 });
  await expect(start()).rejects.toThrow("nothing to ask");
  const before = await answers();
  const [inquiry] = (await listInquiries(OPERATOR, projectId)).inquiries;
  expect(inquiry).toMatchObject({ answered: 4, canGoOn: true, options: { heat: 0.7 } });

  await removeInquiry(OPERATOR, projectId, inquiry.id);
  expect(await answers()).toEqual([]);
  expect(await worked(await start())).toMatchObject({ usage: [{ calls: 0, reused: 12 }] });
  expect(await answers()).toEqual(before);
  expect(new Set(server.calls.map(({ temperature }) => temperature))).toEqual(new Set([0.7]));
});

test("a wrong order is refused by name, and a changed model does not add to an earlier one's answers", async () => {
  const { projectId, model, start } = await lab({}, ["n1"]);
  await expect(start({ kind: "thrice" })).rejects.toThrow('"thrice". This project has: twice, watch');
  await expect(start({ options: { cold: 1 } })).rejects.toThrow('no option "cold". This kind has: heat');
  for (const heat of [2, 0.15, "warm", " "]) {
    await expect(start({ options: { heat } })).rejects.toThrow("a number from 0 to 1, in steps of 0.1");
  }
  const run = await start();
  await db().model.update({ where: { id: model.id }, data: { modelId: "another" } });
  expect(await worked(run)).toMatchObject({ state: "stopped", failure: expect.stringContaining("changed") });
  await start();
  expect((await listInquiries(OPERATOR, projectId)).inquiries).toMatchObject([
    { canGoOn: true },
    { canGoOn: false },
  ]);
});

test("erasing an item erases its replies: those of a removed inquiry, and one that is on its way", async () => {
  const held = gate();
  const { projectId, server, items, start, answers, replies } = await lab(
    {
      async reply({ text, temperature }) {
        if (temperature === 0) await held.opened;
        return `About ${text}`;
      },
    },
    ["n1", "n2"],
  );
  await worked(await start());
  await removeInquiry(OPERATOR, projectId, (await loadInquiries(projectId))[0].id);
  expect(await replies()).toBe(6);

  const working = worked(await start({ options: { heat: 0 }, limit: 1 }));
  await until(() => server.calls.length === 7);
  await transaction((tx) => eraseInquiryAnswers(tx, items[0].id));
  held.open();
  expect(await working).toMatchObject({ failed: 1 });
  expect(await answers()).toEqual([{}]);
  expect(await replies()).toBe(3);
  expect(
    await db().modelCall.count({
      where: { reply: { contains: "About Story n1" }, model: { runs: { some: { projectId } } } },
    }),
  ).toBe(0);
  expect(server.calls).toHaveLength(7);
});

test("a video goes whole or as frames, at its rate, with nothing of its file", async () => {
  const SECRET = "weak-anger-by-generator";
  const tags = ["-metadata", `title=${SECRET}`, "-metadata:s:v", `handler_name=${SECRET}`];
  const file = makeVideo(path.join(folder, "a.mp4"), { sound: "sine=d=1", options: tags });
  const [probed, hashed] = [await probeVideo(file), await hashFile(file)];
  await keepFile(hashed);
  await db().media.create({ data: { hash: hashed.hash, bytes: hashed.bytes, ...probed! } });

  async function watchedBy(provider: "gemini" | "compatible") {
    const plays = [{ json: { ok: false } }];
    const reply = () => plays.shift() ?? { json: { ok: true } };
    const { server, add, start, estimate, projectId } = await lab({ reply, model: { provider } });
    await add(SECRET, { playableHash: hashed.hash, fileName: `${SECRET}.mp4` });
    const { inputTokens } = await estimate({ kind: "watch" });
    const { warning } = await worked(await start({ kind: "watch" }));
    const [{ answers, withoutSound }] = await loadInquiries(projectId);
    expect(answers[SECRET]).toEqual({ seen: true, silence: expect.closeTo(0.5, 1) });
    expect(server.calls[1].text).toContain("It is not ok.");
    expect(server.calls[1].text).not.toContain(SECRET);
    return { ...server.calls[0], inputTokens, warning, withoutSound };
  }

  const whole = await watchedBy("gemini");
  expect(whole).toMatchObject({ videos: [{ fps: 8 }], images: [], warning: null, withoutSound: false });
  expect(whole.inputTokens).toBeGreaterThan(2 * 8 * 258);
  const sent = Buffer.from(whole.videos![0].bytes).toString("latin1");
  expect([sent.includes(SECRET), sent.includes("mp4a")]).toEqual([false, true]);

  const frames = await watchedBy("compatible");
  expect(frames.images).toHaveLength(16);
  expect(frames).toMatchObject({ warning: expect.stringContaining("no sound"), withoutSound: true });
});
