import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { postmasterOf } from "@/testing/processes";
import { expectAccessible } from "./axe";
import { Records } from "./database";
import { test } from "./fixtures";
import { post, sampleFile } from "./sample-project";
import type { Server } from "./server";
import { acceptUntil, button, enter, expectSaved, field, PASSWORD, signIn, submitUnplayed } from "./steps";

const EDITS = "**/assignments/*/edits";

/** Five fields, so that verifying it is quick. */
const CHAIN = {
  anchor: { start: 11.6, end: 15.4 },
  "1_condition": {
    subject: "[Green Apron-Baker]",
    physical_condition: { environment: "A bakery", event: "They talk" },
  },
  "2_affect": { affective_state: { coarse_category: ["Sadness"] } },
};

async function newProject(page: Page, server: Server, clips = ["a"]) {
  const { id } = (await post(page, "/projects", { name: randomUUID() })) as { id: string };
  const url = `/projects/${id}`;
  for (const clip of clips)
    await post(page, `${url}/videos?name=${clip}.mp4`, sampleFile("clips/closing-time.mp4"));
  const chains = clips.map((clip) => JSON.stringify({ chain_id: `${clip}-c1`, clip, ...CHAIN }));
  await post(page, `${url}/chains?name=drafts.jsonl`, Buffer.from(chains.join("\n")));
  return { url, workbench: `${url}/annotate`, records: new Records(server, id) };
}

/** Returns the name to sign in with. */
async function newAnnotator(page: Page, projectUrl: string): Promise<string> {
  const name = randomUUID();
  const { path: link } = (await post(page, `${projectUrl}/invitations`, { role: "annotator" })) as {
    path: string;
  };
  const account = { name, email: `${name}@example.org`, password: PASSWORD };
  await post(page, `${link.replace("/join/", "/invitations/")}/account`, account);
  return name;
}

async function open(page: Page, workbench: string, name?: string): Promise<Page> {
  if (name) await page.context().clearCookies();
  await page.goto(workbench);
  if (name) await signIn(page, name);
  await expect(field(page, "Subject")).toBeVisible();
  return page;
}

async function openEditor(page: Page, label: string): Promise<void> {
  await field(page, label).getByText(label, { exact: true }).click();
  await page.keyboard.press("e");
}

async function append(page: Page, label: string, text: string): Promise<void> {
  await openEditor(page, label);
  await enter(page, text);
}

async function acceptTheRest(page: Page): Promise<void> {
  // It goes to the first thing that is unfinished.
  await page.keyboard.press("Control+Enter");
  await acceptUntil(page);
}

/** The emulated outage ends a moment before a page does, in which it could still send. */
async function silence(page: Page): Promise<void> {
  await page.evaluate(() => void (window.fetch = () => Promise.reject(new TypeError("Offline"))));
}

function status(page: Page): Locator {
  return page.getByTestId("save-status");
}

function clipName(page: Page): Locator {
  return page.getByRole("heading", { level: 1 });
}

test("with the network down, edits and a submission wait, and work goes on with the clip fetched ahead", async ({
  page,
  context,
  server,
}) => {
  const { workbench, records } = await newProject(page, server, ["a", "b"]);
  await open(page, workbench);
  await expect(page.locator("video")).toHaveCount(2);
  await context.setOffline(true);
  await append(page, "Event", " offline");
  await expect(status(page)).toHaveText("Offline · 1 edit waiting");
  await acceptTheRest(page);
  await expect(status(page)).toHaveText("Offline · 5 edits waiting");
  await submitUnplayed(page);
  await expect(clipName(page)).toHaveText("b");
  await append(page, "Setting", " at dusk");
  await expect(status(page)).toHaveText("Offline · 7 edits waiting");
  expect(await records.log()).toEqual([]);

  await context.setOffline(false);
  await expectSaved(page);
  expect(await records.verified()).toMatchObject([{ event: "They talk offline" }]);
  expect(await records.verdicts("b")).toEqual({ environment: "A bakery at dusk" });
  expect(await records.assignments()).toEqual(["a normal submitted", "b normal leased"]);
});

test("edits from before and after the server is killed are there once it is back", async ({
  page,
  server,
}) => {
  const { workbench, records } = await newProject(page, server);
  await open(page, workbench);
  await append(page, "Setting", " before");
  await expectSaved(page);
  await server.stop("SIGKILL");
  await expect(() => expect(page.request.get("/api/health")).rejects.toThrow()).toPass();
  await append(page, "Event", " after");
  await expect(status(page)).toHaveText("Offline · 1 edit waiting");

  await server.start();
  await expectSaved(page);
  expect(await records.verdicts()).toEqual({ environment: "A bakery before", event: "They talk after" });
});

test("while the database is down, the workbench and any other page say so, and then go on by themselves", async ({
  page,
  browser,
  server,
}) => {
  const { url, workbench, records } = await newProject(page, server);
  await open(page, workbench);
  // In a context of its own, since a page that fails has the status 500.
  const other = await browser.newPage({ storageState: await page.context().storageState() });
  const needed = path.join(server.data, "postgres", "pg_hba.conf");
  fs.renameSync(needed, `${needed}.away`);
  try {
    process.kill(postmasterOf(server.data), "SIGKILL");
    await expect.poll(() => server.output).toContain("The database is down");
    await append(page, "Event", " meanwhile");
    await expect(status(page)).toHaveText("Database down · 1 edit waiting");
    await other.goto(`${server.url}${url}`);
    await expect(other.getByText("The database is not answering.")).toBeVisible();
  } finally {
    fs.renameSync(`${needed}.away`, needed);
  }

  await expectSaved(page);
  expect(await records.verdicts()).toEqual({ event: "They talk meanwhile" });
  await expect(other.getByRole("link", { name: "Annotate" }).first()).toBeVisible();
  await other.close();
});

test("edits survive a reload and a closed tab while offline", async ({ page, context, server }) => {
  const { workbench, records } = await newProject(page, server);
  await open(page, workbench);
  await context.setOffline(true);
  await append(page, "Setting", " reloaded");
  await expect(status(page)).toHaveText("Offline · 1 edit waiting");
  await silence(page);
  await expect(page.reload()).rejects.toThrow("ERR_INTERNET_DISCONNECTED");

  // The page comes through, but the edit does not yet.
  await context.route(EDITS, (route) => route.abort());
  await context.setOffline(false);
  await expect(() => page.goto(workbench)).toPass();
  await expect(status(page)).toHaveText("Offline · 1 edit waiting");
  await context.unroute(EDITS);
  await expect(field(page, "Setting")).toContainText("reloaded");

  await context.setOffline(true);
  await append(page, "Event", " closed");
  await expect(status(page)).toHaveText("Offline · 1 edit waiting");
  await silence(page);
  await page.close();
  await context.setOffline(false);
  expect(await records.verdicts()).toEqual({ environment: "A bakery reloaded" });
  await open(await context.newPage(), workbench);
  expect(await records.verdicts()).toEqual({ environment: "A bakery reloaded", event: "They talk closed" });
});

test("waiting edits go out from any page, which says so if they cannot", async ({
  page,
  context,
  server,
}) => {
  const { url, workbench, records } = await newProject(page, server);
  await open(page, workbench);
  await context.route(EDITS, (route) => route.abort());
  await append(page, "Event", " from afar");
  await acceptTheRest(page);
  await submitUnplayed(page);
  await expect(status(page)).toHaveText("Offline · 6 edits waiting");
  await page.close();

  const later = await context.newPage();
  await later.goto(url);
  await expect(later.getByText("6 edits waiting in this browser.")).toBeVisible();
  await expectAccessible(later, "aside");
  expect(await records.log()).toEqual([]);
  await context.unroute(EDITS);
  await expect(later.getByText("waiting in this browser")).toBeHidden();
  await expect(later.getByRole("region", { name: "Next step" })).not.toContainText("Annotate 1 clip");
  expect(await records.verified()).toMatchObject([{ event: "They talk from afar" }]);
});

test("an edit under an expired sign-in goes out once the person has signed in again", async ({
  page,
  context,
  server,
}) => {
  const { url, workbench, records } = await newProject(page, server);
  const name = await newAnnotator(page, url);
  await open(page, workbench, name);
  await records.letAnnotatorsSignInsExpire();
  await append(page, "Event", " late");
  await expect(status(page)).toHaveText("Signed out · 1 edit waiting");
  expect(await records.log()).toEqual([]);

  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "Sign in again" }).click();
  await signIn(await opened, name);
  await expectSaved(page);
  expect(await records.verdicts()).toEqual({ event: "They talk late" });
});

test("after a lease ran out, the work counts unless someone took the clip, and is kept either way", async ({
  page,
  request: asAdmin,
  server,
}) => {
  const { url, workbench, records } = await newProject(page, server, ["a", "b"]);
  await open(page, workbench, await newAnnotator(page, url));
  await records.letLeasesRunOut();
  await acceptTheRest(page);
  await submitUnplayed(page);
  await expect(clipName(page)).toHaveText("b");
  await expect.poll(() => records.assignments()).toEqual(["a normal submitted", "b normal leased"]);
  expect(await records.verified()).toHaveLength(1);

  await expect(async () => {
    await records.letLeasesRunOut();
    const claim = await asAdmin.post(`/api/v1${url}/claim`);
    expect(await claim.json()).toMatchObject({ assignment: { clip: { key: "b" } } });
  }).toPass();
  await append(page, "Event", " too late");
  await acceptTheRest(page);
  await submitUnplayed(page);
  await expect(page.getByText("Your answers are kept, but theirs stand.")).toBeVisible();
  expect(await records.verdicts("b")).toMatchObject({ event: "They talk too late" });
  expect((await records.assignments()).slice(1)).toEqual(["b measure_only submitted", "b normal leased"]);
  expect(await records.verified()).toHaveLength(1);
});

test("edits and a submission whose replies are lost after the commit are applied once", async ({
  page,
  server,
}) => {
  const { workbench, records } = await newProject(page, server);
  await open(page, workbench);
  const toLose = new Set(["They talk once", '"submit"']);
  await page.route(EDITS, async (route) => {
    const marker = [...toLose].find((text) => route.request().postData()!.includes(text));
    if (!marker) return route.continue();
    toLose.delete(marker);
    await route.fetch();
    await route.abort();
  });
  await append(page, "Event", " once");
  await acceptTheRest(page);
  await expectSaved(page);
  await submitUnplayed(page);
  await expect(page.getByText("Every clip is annotated")).toBeVisible();

  expect(toLose.size).toBe(0);
  expect(await records.log()).toEqual([...Array(5).fill("verdict applied"), "submit applied"]);
  expect(await records.verified()).toMatchObject([{ event: "They talk once" }]);
});

test("two tabs merge by field, and a clash shows both values until one is chosen", async ({
  page,
  context,
  server,
}) => {
  const { workbench, records } = await newProject(page, server);
  await open(page, workbench);
  const other = await open(await context.newPage(), workbench);
  for (const label of ["Setting", "Event"]) await append(other, label, " there");
  await expectSaved(other);
  await page.keyboard.press("Enter");
  for (const label of ["Setting", "Event"]) await append(page, label, " here");
  await expectSaved(page);
  const merged = { subject: "accepted", environment: "A bakery there", event: "They talk there" };
  expect(await records.verdicts()).toEqual(merged);

  await expect(field(page, "Event")).toContainText(/They talk there.*They talk here/);
  await page.reload();
  await expect(field(page, "Event")).toContainText(/They talk there.*They talk here/);
  await button(field(page, "Setting"), "Keep the other").click();
  await button(field(page, "Event"), "Use this one").click();
  await expectSaved(page);
  expect(await records.verdicts()).toEqual({ ...merged, event: "They talk here" });
  await page.reload();
  await expect(field(page, "Event")).toContainText("They talk here");
  await expect(button(page, "Use this one")).toHaveCount(0);
});

test("a submission never hands in what its tab did not see", async ({ page, context, server }) => {
  const { workbench, records } = await newProject(page, server);
  await open(page, workbench);
  await acceptUntil(page);
  await expectSaved(page);
  const other = await open(await context.newPage(), workbench);
  await append(other, "Event", " there");
  await expectSaved(other);
  await submitUnplayed(page);
  await expect(page.getByText("“a” was not handed in.")).toBeVisible();
  await expect(field(page, "Event")).toContainText("They talk there");

  await button(other, "Unsuitable clip").click();
  await button(other, /A monologue/).click();
  await expectSaved(other);
  await submitUnplayed(page);
  await button(page, "It is suitable after all").click();
  expect(await records.assignments()).toEqual(["a normal leased"]);
  await submitUnplayed(page);
  await expect.poll(() => records.verified()).toMatchObject([{ event: "They talk there" }]);
});

test("someone else who signs in on the browser neither sees nor sends the edits, which wait for their author", async ({
  page,
  context,
  server,
}) => {
  const { url, workbench, records } = await newProject(page, server, ["a", "b"]);
  const [first, second] = [await newAnnotator(page, url), await newAnnotator(page, url)];
  await page.clock.install();
  await open(page, workbench, first);
  await context.route(EDITS, (route) => route.abort());
  await append(page, "Event", " privately");
  await expect(status(page)).toHaveText("Offline · 1 edit waiting");

  const other = await context.newPage();
  await other.goto(url);
  await button(other, "Sign out").click();
  await expect(page.getByText("This tab’s annotator is no longer signed in")).toBeVisible();
  await expect(button(other, "Sign in")).toBeVisible();
  await open(other, workbench, second);
  const sent: string[] = [];
  context.on("request", (request) => sent.push(request.postData() ?? ""));
  await context.unroute(EDITS);
  await page.clock.fastForward(10_000);
  await append(other, "Setting", " of my own");
  await expectSaved(other);
  expect(sent.join()).toContain("of my own");
  expect(sent.join()).not.toContain("privately");
  for (const tab of [page, other]) await expect(tab.locator("body")).not.toContainText("privately");
  expect(await records.verdicts("a")).toEqual({});

  await context.clearCookies();
  await other.goto(url);
  await signIn(other, first);
  await expect(field(page, "Event")).toContainText("They talk privately");
  await expectSaved(page);
  expect(await records.verdicts("a")).toEqual({ event: "They talk privately" });
  expect(await records.verdicts("b")).toEqual({ environment: "A bakery of my own" });
});

test("clearing a field, or the last label of a set, is saved like any edit", async ({ page, server }) => {
  const { workbench, records } = await newProject(page, server);
  await open(page, workbench);
  await append(page, "Nuance", "Wistful");
  await expectSaved(page);
  expect(await records.verdicts()).toEqual({ fine_description: "Wistful" });
  for (const label of ["Nuance", "Event", "Category"]) {
    await openEditor(page, label);
    for (const key of ["Control+a", "Backspace", "Enter"]) await page.keyboard.press(key);
  }
  await expectSaved(page);
  expect(await records.verdicts()).toEqual({
    fine_description: null,
    event: "rejected",
    coarse_category: "rejected",
  });
});

test("half-typed text survives another window, a reload and a closed tab, and is no verdict", async ({
  page,
  context,
  server,
}) => {
  const { workbench, records } = await newProject(page, server);
  const editor = (tab: Page) => field(tab, "Event").getByRole("textbox");
  await open(page, workbench);
  await openEditor(page, "Event");
  await page.keyboard.type(" ab");
  // A headless page always has the focus, so this does what going to another window does.
  await editor(page).evaluate((element) => {
    document.hasFocus = () => false;
    element.blur();
  });
  await page.reload();
  await expect(editor(page)).toHaveValue("They talk ab");
  await page.keyboard.type("ou");
  await page.close();

  const again = await open(await context.newPage(), workbench);
  await expect(editor(again)).toHaveValue("They talk abou");
  expect(await records.log()).toEqual([]);
  await enter(again, "t it");
  await expectSaved(again);
  expect(await records.verdicts()).toEqual({ event: "They talk about it" });
});

test("active time is recorded, and idle time is left out", async ({ page, server }) => {
  const { workbench, records } = await newProject(page, server);
  await page.clock.install();
  await open(page, workbench);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const gap of [0, 10_000, 20_000, 600_000, 5000]) {
    await page.clock.fastForward(gap);
    await page.keyboard.press("Shift");
  }
  await page.clock.fastForward(30_000);
  // A leap of the clock times out any report that is on its way, which is then sent again.
  await page.clock.resume();
  await expect.poll(() => records.activeMs()).toBe(35_000);
});
