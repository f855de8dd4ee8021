import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { type ProviderServer, startProviderServer } from "../testing/provider-server";
import { freshTest as test } from "./fixtures";
import type { Server } from "./server";
import {
  acceptUntil,
  approve,
  button,
  chooseFiles,
  createAccount,
  createProject,
  download,
  enter,
  expectPending,
  expectSaved,
  field,
  press,
  sampleFiles,
  submitUnplayed,
  takeNextStep,
  videoTime,
} from "./steps";

const KEY = "sk-test-7f3a9c1e5b2d4f60";
const FRAMES = 6;
const FRAME_SIZE = 320;
const CORPUS = process.env.UNDERTONE_CORPUS;

interface Clip {
  id: string;
  files: string[];
  /** A subtitle line, and when it starts. */
  line: string;
  start: number;
}

const SUBJECT = "[Dark Jacket-Speaker]";
const LISTENER = "[Long Hair-Listener]";

/** What the stand-in model says. It only has to be a draft with things to accept, correct, reject and add. */
function reply({ line, start }: Clip) {
  const chain = {
    subject: SUBJECT,
    anchor: { start, end: start + 2, kind: "utterance", speaker: SUBJECT, text: line },
    event: "An angry exchange is under way.",
    external_reality: "The listener objects to the plan.",
    object: LISTENER,
    coarse_category: ["Anger"],
    polarity: "Negative",
    intensity: "Medium",
    facial_expression: "A frown.",
    mental_effect: { recipient: LISTENER, text: "The listener doubts the reason given." },
    physical_effect: { recipient: LISTENER, text: "The listener throws a chair." },
  };
  return { roster: [SUBJECT, LISTENER], chains: [chain, { ...chain, subject: LISTENER, object: SUBJECT }] };
}

async function setUpModel(page: Page, provider: ProviderServer): Promise<void> {
  await page.getByRole("link", { name: "Models" }).click();
  await button(page, "Set up a model").click();
  await page.getByLabel("Model id").fill("stand-in");
  await page.getByLabel("Address").fill(provider.url);
  await page.getByLabel("API key").fill(KEY);
  await page.getByLabel("Frames", { exact: true }).fill(String(FRAMES));
  await page.getByLabel("Frame size").fill(String(FRAME_SIZE));
  await button(page, "Save").click();
  await button(page, "Test").click();
  await expect(page.getByRole("status").filter({ hasText: `${FRAMES} frames ·` })).toBeVisible();
}

async function annotate(page: Page, { line, start }: Clip): Promise<void> {
  const spoken = page.getByRole("list", { name: "Subtitles" }).getByRole("button", { name: line });
  await spoken.click();
  await expect.poll(() => videoTime(page)).toBeCloseTo(start, 1);
  await expect(spoken).toHaveAttribute("aria-current", "true");

  await button(page, "Submit and next").click();
  await expect(page.getByText("Chain 1: 11 drafted fields with no verdict.")).toBeVisible();

  await acceptUntil(page, "Intensity");
  await page.keyboard.press("4");
  await page.keyboard.press("e");
  await page.getByRole("textbox", { name: "Face" }).fill("A frown, <b>then</b> a stare.");
  await page.keyboard.press("Enter");
  await acceptUntil(page, "Physical");
  await page.keyboard.press("x");

  await expect(button(page, /^2 · Listener/)).toHaveAttribute("aria-current", "true");
  await button(page, "Reject chain").click();
  await button(page, "It repeats another chain").click();

  await button(page, /^1 · Speaker/).click();
  await field(page, "Internal driver").getByText("Add…").click();
  await enter(page, "They expected to be backed.");

  await button(page, "Add a missed chain").click();
  await enter(page, "[Red Scarf-Passer-by]", "");
  await page.getByLabel("Start", { exact: true }).fill("0:08");
  await page.getByLabel("End", { exact: true }).fill("9.5");
  await page.keyboard.press("Enter");
  await field(page, "Category").getByText("Add…").click();
  await enter(page, "surp", "");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("3");
  await page.keyboard.press("2");
  await enter(page, "", "Raised brows.");

  await expectSaved(page);
  await page.reload();
  await expect(field(page, "Face")).toHaveAttribute("data-status", "corrected");
  await submitUnplayed(page);
}

async function validate(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Back to the project" }).click();
  await takeNextStep(page, "5 QA pairs to be validated by someone else");
  await button(page, "Let people validate their own").click();
  await expect(page.locator("mark")).toHaveText(["angry"]);
  await page.keyboard.press("e");
  const wording = page.getByLabel("Wording of the question");
  await wording.fill((await wording.inputValue()).replace("An angry exchange", "An exchange"));
  await expect(page.locator("mark")).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expectPending(page, 4);
  await page.keyboard.press("x");
  await page.keyboard.press("2");
  await approve(page, 3);
}

async function runPipeline(page: Page, server: Server, clip: Clip): Promise<void> {
  const provider = await startProviderServer({ key: KEY, reply: () => ({ json: reply(clip) }) });
  const received: Promise<string>[] = [];
  page.on("response", (response) => {
    if (!response.url().endsWith("/video")) received.push(response.text().catch(() => ""));
  });

  await createAccount(page, server.setupLink, "Admin");
  await setUpModel(page, provider);
  await createProject(page, "Pilot");
  await chooseFiles(page, clip.files);
  await page.getByRole("link", { name: "Continue" }).click();
  await takeNextStep(page, "Draft 1 clip");
  await page.getByRole("radio", { name: "Single call" }).check();
  await button(page, "Start drafting").click();
  await takeNextStep(page, "Annotate 1 clip");
  await provider.close();

  expect(provider.calls).toHaveLength(2);
  const { images, text } = provider.calls[1];
  expect(images.map(({ width }) => width)).toEqual(Array(FRAMES).fill(FRAME_SIZE));
  expect(new Set(images.map(({ jpeg }) => createHash("sha256").update(jpeg).digest("hex"))).size).toBe(
    FRAMES,
  );
  expect(text.split("\n").find((row) => row.includes(clip.line))).toContain(clip.start.toFixed(1));

  await annotate(page, clip);
  await validate(page);

  const file = await download(page);
  expect(file.name).toBe("Pilot-qa.jsonl");
  expect(file.lines.map(({ id }) => id)).toEqual(
    ["c1:T1", "c1:T4:mental_effect", "c1:T5", "c3:T1"].map((id) => `${clip.id}-${id}`),
  );
  const [recognition, , fullChain, added] = file.lines;
  expect(recognition).toMatchObject({
    clip: clip.id,
    start: clip.start,
    video: `videos/${clip.id}.mp4`,
    subtitles: `subtitles/${clip.id}.vtt`,
  });
  expect(recognition.question).toContain("An exchange is under way.");
  expect(recognition.answer).toEqual({
    subject: SUBJECT,
    affective_state: {
      object: LISTENER,
      coarse_category: ["Anger"],
      polarity: "Negative",
      intensity: "High",
    },
    affective_manifestation: { facial_expression: "A frown, <b>then</b> a stare." },
  });
  expect(fullChain.answer["1_condition"].causal_analysis.internal_driver).toBe("They expected to be backed.");
  expect(fullChain.answer["3_effect"]).toEqual({ mental_effect: "The listener doubts the reason given." });
  expect(added).toMatchObject({
    start: 8,
    end: 9.5,
    answer: {
      subject: "[Red Scarf-Passer-by]",
      affective_state: { coarse_category: ["Surprise"], polarity: "Neutral", intensity: "Low" },
    },
  });
  expect(file.text).not.toMatch(/chair|angry/);

  const media = path.join(server.home, "media");
  expect((await server.command("export", "--project", "pilot", "--media", media)).stdout).toBe(file.text);
  expect(fs.readFileSync(path.join(media, recognition.video)).equals(fs.readFileSync(clip.files[0]))).toBe(
    true,
  );
  expect(fs.readFileSync(path.join(media, recognition.subtitles), "utf8")).toContain(clip.line);
  expect(JSON.parse((await server.command("status", "--project", "Pilot", "--json")).stdout)).toEqual({
    items: 1,
    ready: 1,
    failed: 0,
    drafts: 2,
    verified: 2,
    qa: { pending: 0, approved: 4, rejected: 1 },
  });
  expect([server.output, ...(await Promise.all(received))].join()).not.toContain(KEY);
}

const SAMPLE: Clip = {
  id: "closing-time",
  files: sampleFiles("clips/closing-time.mp4", "clips/closing-time.vtt"),
  line: "Me first! The pastry school said yes!",
  start: 4.8,
};

function filmIn(corpus: string): Clip {
  return {
    id: "tos-bridge",
    files: ["tos-bridge.mp4", "tos-bridge.en.srt"].map((name) => path.resolve(corpus, "clips", name)),
    line: "Look Celia, we have to follow our passions;",
    start: 2,
  };
}

// Each engine makes the journey once: PGlite with the sample, and Postgres with a real film where there is one.
test("a clip goes in, and verified QA comes out", { tag: "@main" }, async ({ page, server }, { project }) => {
  await runPipeline(page, server, CORPUS && project.name === "postgres" ? filmIn(CORPUS) : SAMPLE);
});

test(
  "a newcomer gets from the link to a download by following the page",
  { tag: "@sample" },
  async ({ page, server }) => {
    await createAccount(page, server.setupLink, "Admin");
    await button(page, "Open the sample").click();
    await takeNextStep(page, "Annotate 2 clips");
    for (const done of [2, 3]) {
      await expect(page.getByText(`${done} of 4 done`)).toBeVisible();
      await acceptUntil(page);
      await expect(button(page, "Submit and next")).toBeFocused();
      await submitUnplayed(page);
    }
    await page.getByRole("link", { name: "Back to the project" }).click();
    await takeNextStep(page, "Review 1 clip");
    await expect(page.getByRole("columnheader", { name: "Model-labelled set B" })).toBeVisible();
    await press(page, "2", "1", "1", "1", "Enter");
    await page.getByRole("link", { name: "Back to the project" }).click();
    await takeNextStep(page, "Validate 31 QA pairs");
    await approve(page, 31);

    const { lines } = await download(page);
    expect(new Set(lines.map(({ id }) => id)).size).toBe(31);
    expect(lines.find(({ id }) => id === "results-day-c1:T2").answer.regulation_pathway).toMatchObject({
      tactic_type: "Suppression",
      target_affect_state: "Happiness",
    });
    const { stdout } = await server.command("export", "--project", "Sample");
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual(lines);
    await page.goto(server.setupLink);
    await expect(page.getByText("This link no longer works")).toBeVisible();
  },
);
