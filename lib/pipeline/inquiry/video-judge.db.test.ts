import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Leaderboard } from "@/lib/protocols/expression/leaderboard";
import { CHANNELS } from "@/lib/protocols/expression/vocabulary";
import { OPERATOR } from "@/lib/team/access";
import { ended, KEY, workerForTest } from "@/testing/drafting-lab";
import { pairOf } from "@/testing/expression";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { type ProviderCall, startProviderServer } from "@/testing/provider-server";
import { localFiles } from "../intake/local-files";
import { createModel } from "../models/models";
import { createProject } from "../projects";
import { importStudyFolder } from "../study/import-folder";
import { getStudyReport } from "../study/reports";
import { startInquiry } from "./start";

const folder = scratchFolder();
const [WEAK, STRONG] = pairOf("cellar", { template: "SCENE REACT" });
const RANGE = [{ start: 0.5, end: 1.5, text: "Wide eyes." }];
const MATCH = {
  emotion_match: 1,
  match_evidence: RANGE,
  primary_emotion_carrier: "face",
  perceived_intensity: "weak",
  intensity_evidence: RANGE,
};
const ALL_YES = Object.fromEntries(CHANNELS.map((key) => [key, { evidence: RANGE, supports: 1 }]));

const isFirstStage = ({ text }: ProviderCall) => text.includes("match_evidence");

/** One video with a tone and one with a silent track. Their own tags tell all that the judge must not know. */
async function importPair(): Promise<string> {
  writeFileSync(path.join(folder, "prompts.json"), JSON.stringify({ prompts: [WEAK, STRONG] }));
  mkdirSync(path.join(folder, "reelmaker"));
  for (const { prompt_id, prompt } of [WEAK, STRONG]) {
    makeVideo(path.join(folder, "reelmaker", `${prompt_id}.mp4`), {
      sound: prompt_id === WEAK.prompt_id ? "sine=d=2" : "anullsrc=d=2",
      options: ["-metadata", `comment=${prompt}`, "-metadata", "artist=reelmaker"],
    });
  }
  const { id } = await createProject(OPERATOR, { name: randomUUID(), protocol: "expression" });
  expect((await importStudyFolder(OPERATOR, id, await localFiles(folder))).problems).toEqual([]);
  return id;
}

test("the judge makes two blind calls a video, is told of a broken rule, and a silent track has no A1", async () => {
  let hasErred = false;
  const server = await startProviderServer({
    key: KEY,
    reply(call) {
      if (!isFirstStage(call)) return { json: ALL_YES };
      const json = hasErred ? MATCH : { ...MATCH, primary_emotion_carrier: "none" };
      hasErred = true;
      return { json };
    },
  });
  onTestFinished(() => server.close());
  const projectId = await importPair();
  const model = await createModel(OPERATOR, {
    ...{ name: "judge", provider: "gemini", modelId: "gemini-2.5-pro", concurrency: 1 },
    ...{ frameCount: 2, frameSize: 160, apiKey: KEY, baseUrl: server.url },
  });
  await workerForTest();
  const run = await startInquiry(OPERATOR, projectId, { kind: "judge", modelId: model.id });
  await ended(run.id);

  const [corrections, firstAsks] = [true, false].map((isCorrection) =>
    server.calls.filter(
      ({ text }) => text.includes("primary_emotion_carrier cannot be none") === isCorrection,
    ),
  );
  expect(corrections).toHaveLength(1);
  expect(firstAsks!.map(isFirstStage).sort()).toEqual([false, false, true, true]);
  // The weak video's words are the strong one's, so they cannot tell the intensity, nor the first call's answer.
  expect(new Set(firstAsks!.map(({ text }) => text)).size).toBe(2);
  for (const call of server.calls) {
    expect(call).toMatchObject({ temperature: 0, videos: [{ fps: 8 }] });
    expect(call.text).toContain("Target emotion: Fear\nDefinition: Alarm");
    const sent =
      call.text + JSON.stringify(call.headers) + Buffer.from(call.videos![0]!.bytes).toString("latin1");
    expect(sent).not.toMatch(/cellar|reelmaker|Someone in|SCENE REACT|\.mp4/);
  }

  const board = (await getStudyReport(OPERATOR, projectId, "leaderboard")) as Leaderboard;
  expect(board.source).toMatchObject({ name: "judge", ratings: 2 });
  expect(board.standings[0]).toMatchObject({
    overall: { e_i: { value: 50 }, visual_9d: { value: 100 }, full_10d: { value: 95 } },
    byChannel: { A1: { value: 50, n: 2 } },
  });
});
