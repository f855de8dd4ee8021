import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { writeTelltaleVideos } from "../testing/telltale-videos";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { recordResponses } from "./responses";
import { post } from "./sample-project";
import { button, createAccount, expectSaved, field, press, takeNextStep } from "./steps";

const noes = (count: number) => Array<string>(count).fill("2");

async function expectOn(page: Page, label: string): Promise<void> {
  await expect(field(page, label)).toBeFocused();
}

function chosenIn(page: Page, label: string) {
  return field(page, label).getByRole("button", { pressed: true });
}

/** Until the video, which starts by itself, has reached its second half and begun again. */
async function watchOnce(page: Page): Promise<void> {
  await page.locator("main video").evaluate(async (video: HTMLVideoElement) => {
    while (video.currentTime < 1.2) await new Promise(requestAnimationFrame);
    while (video.currentTime >= 1.2) await new Promise(requestAnimationFrame);
  });
}

async function importAndOpen(page: Page, folder: string): Promise<string> {
  const { id } = (await post(page, "/projects", { name: randomUUID(), protocol: "expression" })) as {
    id: string;
  };
  await page.goto(`/projects/${id}/import`);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a folder").click();
  await (await chooser).setFiles(folder);
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("2 videos");
  await button(page, "Import").click();
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page.getByRole("listitem", { name: "Videos" })).toContainText("of 2");
  await expect(page.getByText("being converted")).toHaveCount(0);
  await takeNextStep(page, "Open videos");
  await button(page.getByRole("dialog"), "Open").click();
  await expect(page.getByText("2 videos for you")).toBeVisible();
  return `/projects/${id}`;
}

/** A match that is carried by a face, with a time range given in each way. */
async function rateAsMatch(page: Page): Promise<void> {
  await expectOn(page, "Match");
  await expect(field(page, "Face")).toHaveCount(0);
  await watchOnce(page);
  await press(page, "1");
  await expect(page.getByText("Match needs the time range that shows it.")).toBeVisible();
  await press(page, "w", "1", "2");
  await expectOn(page, "Intensity");
  await expectAccessible(page);

  await press(page, "Space");
  await page.getByRole("slider").press("Home");
  await press(page, "ArrowRight", "i", "ArrowRight", "o");
  await expectOn(page, "Face");
  await expect(field(page, "Match")).toHaveCount(0);
  await press(page, "1", "e", "1");
  const lane = (await page.getByTestId("ranges").boundingBox())!;
  await page.mouse.move(lane.x + lane.width * 0.52, lane.y + 10);
  await page.mouse.down();
  await page.mouse.move(lane.x + lane.width * 0.77, lane.y + 10);
  await page.mouse.up();
  await expectOn(page, "Lighting");
  await press(page, "1", "z");
  await expect(chosenIn(page, "Lighting")).toHaveCount(0);
  await press(page, ...noes(7), "Control+Enter");
  await expect(page.getByText("Not ready to submit. Temporal organisation has no answer yet.")).toBeVisible();
  await press(page, "2");
}

async function exportedRatings(page: Page) {
  await page.getByRole("link", { name: "Export", exact: true }).click();
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the export" }).click();
  // The ZIP holds its files as they are.
  const zip = fs.readFileSync(await (await started).path(), "latin1");
  return Array.from(zip.matchAll(/\{"generator":.*/g), ([line]) => JSON.parse(line));
}

test("videos go from import through blind rating to the leaderboard and the export", async ({
  page,
  context,
  server,
}) => {
  const folder = path.join(server.home, randomUUID());
  const { files, foundIn } = writeTelltaleVideos(folder);
  const url = await importAndOpen(page, folder);
  const invitation = (await post(page, `${url}/invitations`, { role: "annotator" })) as { path: string };
  const leadsCookies = await context.cookies();
  await context.clearCookies();
  await page.goto("about:blank");

  const line = await recordResponses(context);
  const told = () => [...new Set(line.exchanges.flatMap(({ text }) => foundIn(text)))];
  await createAccount(page, invitation.path, randomUUID());
  await page.goto(url);
  await takeNextStep(page, "2 videos for you");
  const name = page.getByRole("heading", { level: 1 });
  await expect(name).toHaveText(/^Video [\dA-F]{6}$/);
  const firstName = await name.innerText();
  await expect(page.getByTestId("brief")).toContainText("Fear");
  await rateAsMatch(page);
  await expectAccessible(page, "main");

  await test.step("work goes on with the line down, and survives a closed tab", async () => {
    await expectSaved(page);
    const loaded = (videos: HTMLVideoElement[]) =>
      videos.filter((video) => video.readyState === video.HAVE_ENOUGH_DATA).length;
    await expect.poll(() => page.locator("video").evaluateAll(loaded)).toBe(2);
    line.isDown = true;
    await press(page, "Enter");
    await expect(name).not.toHaveText(firstName);
    await watchOnce(page);
    await press(page, "2", ...noes(3));
    await expect(page.getByTestId("save-status")).toContainText("Offline");
    await page.close();
    line.isDown = false;
    page = await context.newPage();
    await page.goto(`${url}/annotate`);
    await expectOn(page, "Colour");
    await press(page, ...noes(7));
    await page.locator("main video").evaluate((video: HTMLVideoElement) => video.play());
    await watchOnce(page);
    await press(page, "Enter");
    await expect(page.getByText("Every video is rated")).toBeVisible();
  });

  await test.step("a submitted rating is corrected from My work", async () => {
    await page.getByRole("link", { name: "My work" }).click();
    await page.getByRole("row", { name: firstName }).getByRole("link", { name: "Correct" }).click();
    await expect(chosenIn(page, "Intensity")).toHaveAccessibleName("Strong");
    await press(page, "ArrowDown", "ArrowDown", "1", "Enter");
    await expect(page.getByRole("row", { name: firstName })).toContainText("Submitted");
  });

  await test.step("no response told the rater anything, though the same search finds the lead's", async () => {
    const videos = line.exchanges.filter((each) => each.url.endsWith("/video") && each.text.includes("mdat"));
    expect(new Set(videos.map((each) => each.url)).size).toBe(2);
    expect(told()).toEqual([]);
    expect(foundIn(fs.readFileSync(files[0], "latin1"))).toEqual(["prompt", "generator", "encoder"]);

    await page.goto("about:blank");
    await context.clearCookies();
    await context.addCookies(leadsCookies);
    await page.goto(`${url}/items`);
    await page.getByRole("link", { name: "I-WEAK" }).click();
    await expect
      .poll(told)
      .toEqual(expect.arrayContaining(["prompt", "intensity", "template", "pair", "generator"]));
    await context.unrouteAll({ behavior: "ignoreErrors" });
  });

  const ratings = await exportedRatings(page);
  const correction = ratings.find((rating) => rating.emotion_match === 1);
  const [whole, marked] = [
    { start: 0, end: expect.closeTo(2, 1) },
    { start: 0.5, end: 1.1 },
  ];
  expect(ratings.map((rating) => rating.perceived_intensity).sort()).toEqual(["not_match", "weak"]);
  expect(correction).toMatchObject({
    generator: "kestrel-v2",
    primary_emotion_carrier: "face",
    channels: { C1: 1, C2: 1, V1: 0 },
  });
  expect(correction.evidence).toEqual({
    emotion_match: [whole],
    perceived_intensity: [marked],
    C1: [marked],
    C2: [{ start: 1, end: 1.6 }],
  });

  await page.getByRole("link", { name: "Results", exact: true }).click();
  await expect(page.getByRole("row", { name: "kestrel-v2" }).first()).toContainText("50.0");
});
