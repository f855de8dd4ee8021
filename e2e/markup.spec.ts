import fs from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { MARKUP_IN_A_NAME, planted, PLANTED_VARIANT } from "../testing/markup";
import { startProviderServer } from "../testing/provider-server";
import { Records } from "./database";
import { test } from "./fixtures";
import {
  annotate,
  type Api,
  apiOf,
  draftTwice,
  expectFinished,
  importClip,
  importDrafts,
  importStudy,
  join,
  plantedReply,
  releaseAndEvaluate,
  rewordPrompts,
  SUBTITLES,
} from "./planted-projects";
import { sampleFile } from "./sample-project";
import { ROOT, type Server } from "./server";
import { button, previewFiles } from "./steps";

const WITHOUT_USERS_TEXT = ["/reset/[token]", "/sign-in", "/team-access"];

/** Where less than the whole was planted, or is shown: Markdown turns the link into its words. */
const TEXTS: Record<string, string> = {
  file: MARKUP_IN_A_NAME,
  markdown: "<script>markdown",
  roster: "<script>roster",
};

/** The text is there to read, and none of the elements that it spells. */
async function expectText(page: Page, ...sources: string[]): Promise<void> {
  for (const source of sources)
    await expect(page.locator("body")).toContainText(TEXTS[source] ?? planted(source));
  await expect(page.locator("#z, a[href^='javascript:' i]")).toHaveCount(0);
}

/** `screens` names, for each path below `base`, the planted texts that it shows. */
async function visit(page: Page, base: string, screens: Record<string, string>): Promise<void> {
  for (const [screen, sources] of Object.entries(screens)) {
    await test.step(screen || "overview", async () => {
      await page.goto(base + screen);
      await expectText(page, ...sources.split(" "));
    });
  }
}

function pagesApartFrom(visited: string[]): string[] {
  return fs
    .readdirSync(path.join(ROOT, "app"), { recursive: true, encoding: "utf8" })
    .filter((file) => path.basename(file) === "page.tsx")
    .map((file) => path.join("/", path.dirname(file)))
    .filter(
      (route) => !visited.some((seen) => new RegExp(`^${route.replace(/\[\w+\]/g, "[^/]+")}$`).test(seen)),
    )
    .toSorted();
}

async function invite(api: Api, url: string): Promise<string> {
  return (await api("POST", `${url}/invitations`, { data: { role: "annotator" } })).path;
}

async function visitWorkbench(page: Page, url: string): Promise<void> {
  await visit(page, url, { "/annotate": "file subtitle speaker draft roster field" });
  await page.keyboard.press("g");
  await expectText(page, "markdown");
  await page.goto(`${url}/import`);
  await previewFiles(page, [
    { name: `${MARKUP_IN_A_NAME}2.de.vtt`, mimeType: "text/vtt", buffer: SUBTITLES },
  ]);
  await expectText(page, "file");
}

async function visitStudyOfTexts(page: Page, api: Api, server: Server, modelId: string): Promise<void> {
  const record = JSON.parse(sampleFile("appraisal/first_person/first-loaf.json").toString());
  record.story_collection.final_scenario = planted("story");
  record.participant_id = planted("rater");
  const answers = record.cognitive_questions.summary_answers;
  for (const key of Object.keys(answers)) answers[key] = planted("answer");
  const { id, url, item } = await importStudy(page, server.home, "appraisal", {
    [`first_person/${MARKUP_IN_A_NAME}.json`]: record,
  });
  await api("POST", `${url}/study/open`, { data: {} });
  await api("POST", `${url}/inquiries`, { data: { modelId, kind: "context" } });
  const link = await api("POST", `${url}/study-links`, {
    data: { name: planted("link"), role: "observer", consent: planted("markdown") },
  });
  await visit(page, url, {
    "/items": "file story",
    [item]: "story rater",
    "/participants": "link",
    "/inquiries": "model reply",
  });

  const leadsCookies = await page.context().cookies();
  await page.goto("about:blank");
  await page.context().clearCookies();
  await visit(page, "", { [link.path]: "markdown" });
  await button(page, "I agree, and want to take part").click();
  await expectText(page, "story");
  await page.context().addCookies(leadsCookies);

  const [assignmentId] = await new Records(server, id).submittedIds();
  await api("PATCH", `${url}/study/records/${assignmentId}`, { data: { isSetAside: true } });
  await visit(page, url, { "/flags": "rater" });
}

async function visitStudyOfVideos(page: Page, home: string): Promise<void> {
  const [prompt] = JSON.parse(sampleFile("expression/prompts.json").toString()).prompts;
  const [rating] = sampleFile("expression/ratings.jsonl").toString().split("\n");
  const video = `${prompt.prompt_id}.mp4`;
  const { url, item } = await importStudy(page, home, "expression", {
    "prompts.json": { prompts: [{ ...prompt, prompt: planted("prompt"), prompt_sha256: undefined }] },
    "ratings.jsonl": { ...JSON.parse(rating), generator: MARKUP_IN_A_NAME, rater: planted("rater") },
    [`${MARKUP_IN_A_NAME}/${video}`]: sampleFile(`expression/made-up-lively/${video}`),
  });
  await visit(page, url, { [item]: "prompt rater", "/results": "file" });
}

test("markup that people type, files hold or models reply stays text on every screen", async ({
  page,
  request,
  server,
}) => {
  const visited: string[] = [];
  page.on("framenavigated", (frame) => visited.push(new URL(frame.url()).pathname));
  const provider = await startProviderServer({ reply: plantedReply });
  const [lead, viewer] = [apiOf(request), apiOf(page.request)];
  const limits = { frameCount: 1, frameSize: 64, concurrency: 2 };
  const model = {
    name: planted("model"),
    provider: "compatible",
    modelId: "m",
    baseUrl: provider.compatibleUrl,
  };
  const { id: modelId } = await lead("POST", "/models", { data: { ...model, ...limits } });
  const url = `/projects/${(await lead("POST", "/projects", { data: { name: planted("project") } })).id}`;
  await lead("PATCH", `${url}/workflow`, { data: { annotators: 2, validateOwn: true } });
  await lead("PUT", `${url}/guidelines`, { data: { text: planted("markdown"), basedOn: 0 } });
  await lead("PUT", `${url}/variant`, { data: { variant: PLANTED_VARIANT, basedOn: 0 } });
  await rewordPrompts(lead, url);
  for (const number of [1, 2]) await importDrafts(lead, url, await importClip(lead, url, number));

  // The first clip ends in dispute, and the second is agreed.
  const leadsCookies = await page.context().cookies();
  await join(page.request, await invite(lead, url));
  await annotate(viewer, url, planted("verdict"));
  const { clip, answers } = await annotate(lead, url);
  await lead("POST", `/items/${clip.id}/comments`, {
    data: { episodeId: answers.annotations[0].id, field: "event", text: planted("comment") },
  });
  await viewer("POST", "/account/tokens", { data: { name: planted("token") } });
  await visit(page, "", { "/account": "token" });
  await annotate(viewer, url);
  await page.context().addCookies(leadsCookies);
  await visitWorkbench(page, url);
  await annotate(lead, url);

  const { pairId, benchmarkId, judgingId } = await releaseAndEvaluate(lead, url, modelId);
  await lead("POST", `${url}/polishing`, { data: { modelId } });
  await draftTwice(lead, url, modelId);
  await expectFinished(lead, judgingId);

  const invitation = await invite(lead, url);
  await visit(page, "", {
    "/": "project",
    "/users": "person model",
    "/models": "model",
    [invitation]: "project",
  });
  await visit(page, url, {
    "": "project",
    "/work": "file",
    "/clips": "file",
    "/screening": "file",
    "/prompts": "prompt",
    "/assignments": "file person",
    "/disputes": "file",
    "/review": "subtitle roster person draft verdict comment",
    "/validate": "subtitle draft label",
    "/polish": "file model reply",
    "/agreement?field=gaze": "field label person",
    "/quality": "person",
    "/compare-drafts": "model",
    "/statistics": "label",
    "/releases": "release",
    "/evaluations": "entrant",
    "/leaderboard": "entrant model",
    [`/leaderboard?pair=${encodeURIComponent(pairId)}`]: "subtitle entrant answer reply",
    "/diagnostics": "release",
    "/guidelines": "markdown",
    "/people": "person release",
    "/settings": "project",
    "/variant": "field label",
  });
  await visitStudyOfTexts(page, lead, server, modelId);
  await visitStudyOfVideos(page, server.home);

  for (const sample of ["baselines", "calibrations"])
    await lead("POST", `${url}/${sample}`, { data: { benchmarkId } });
  await visit(page, url, { "/rate": "answer" });
  // Only someone who has not seen the clip is asked about it.
  await page.goto("about:blank");
  await join(page.request, invitation);
  await visit(page, url, { "/answer": "subtitle roster" });

  expect(pagesApartFrom(visited)).toEqual(WITHOUT_USERS_TEXT);
  await lead("DELETE", `/models/${modelId}`);
  await provider.close();
});
