import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Browser, expect, type Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import {
  acceptUntil,
  approve,
  button,
  createAccount,
  enter,
  field,
  press,
  submitUnplayed,
  takeNextStep,
} from "./steps";

async function invited(browser: Browser, host: Page, url: string, name: string, role: string): Promise<Page> {
  const { path: link } = (await post(host, `${url}/invitations`, { role })) as { path: string };
  const page = await (await browser.newContext({ storageState: undefined })).newPage();
  await createAccount(page, new URL(link, host.url()).href, `${name}-${randomUUID().slice(0, 4)}`);
  return page;
}

function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Project" }).getByRole("link", { name }).click();
}

function point(page: Page, label: string) {
  return page.getByRole("rowgroup").filter({ has: page.getByRole("rowheader", { name: label }) });
}

async function beginClip(page: Page): Promise<void> {
  await takeNextStep(page, "Annotate 1 clip");
  await expect(field(page, "Subject")).toBeFocused();
}

test("two annotators and a lead go from invitation to release", async ({ page: admin, browser, server }) => {
  const { url } = await sampleProject(admin, { bakery: "closing-time" });
  await admin.goto(url);
  const lead = await invited(browser, admin, url, "Lead", "lead");
  const ada = await invited(browser, lead, url, "Ada", "annotator");
  const bo = await invited(browser, lead, url, "Bo", "annotator");

  await test.step("the lead asks for two people a clip", async () => {
    await openTab(lead, "Assignments");
    await lead.getByLabel("People on a shared clip").fill("2");
    await lead.getByLabel("People may validate their own").uncheck();
    await button(lead, "Save").click();
    await expect(lead.getByRole("row", { name: "bakery" }).getByRole("listitem")).toHaveText([
      "open",
      "open",
    ]);
    await lead.getByLabel("Select bakery").check();
    await button(lead, "Assign…").click();
    await lead
      .getByLabel("To", { exact: true })
      .selectOption({ label: (await lead.getByRole("option", { name: /^Ada/ }).first().textContent())! });
    await expectAccessible(lead, "[role=dialog]");
    await button(lead, "Assign").click();
    await expect(lead.getByRole("row", { name: "bakery" })).toContainText(/Ada.*assigned/);
    await expectAccessible(lead);
  });

  await test.step("they annotate, and differ on one chain", async () => {
    await beginClip(ada);
    await acceptUntil(ada, "Intensity");
    await press(ada, "4");
    await acceptUntil(ada, "Physical");
    await press(ada, "x");
    await acceptUntil(ada);
    await submitUnplayed(ada);
    await expect(ada.getByText("The remaining clips need other people")).toBeVisible();

    await beginClip(bo);
    await acceptUntil(bo, "Face");
    await press(bo, "e");
    await bo.getByRole("textbox", { name: "Face" }).fill("Her smile <b>freezes</b>, then her eyes fill.");
    await press(bo, "Enter");
    await acceptUntil(bo);
    await submitUnplayed(bo);
    await expect(bo.getByText("Every clip is annotated")).toBeVisible();
  });

  await test.step("the lead sends one's work back, and it returns", async () => {
    await openTab(lead, "Review");
    await expect(lead.getByRole("row", { name: "bakery" })).toContainText("Annotators differ");
    await expectAccessible(lead);
    await lead.getByRole("link", { name: "Review, worst first" }).click();
    await expect(lead.getByRole("heading", { name: "3 differences" })).toBeVisible();
    await press(lead, "ArrowDown", "ArrowDown", "c");
    await enter(lead, "Does he hug her?");
    await expect(point(lead, "Physical")).toContainText("Does he hug her?");
    await press(lead, "h", "b");
    await lead.getByLabel("Whose").selectOption("Annotator B");
    await lead.getByLabel("What to look at again").fill("Watch the end.");
    await press(lead, "Enter");
    await expect(lead.getByText("“bakery” was sent back.")).toBeVisible();

    await bo.reload();
    await expect(bo.getByText("A lead sent this back: Watch the end.")).toBeVisible();
    await field(bo, "Physical").getByText("Does he hug her?").click();
    await press(bo, "x");
    await submitUnplayed(bo);
    await expect(bo.getByText("Every clip is annotated")).toBeVisible();
  });

  await test.step("the lead settles the rest from the keyboard", async () => {
    await button(lead, "Look again").click();
    await expect(lead.getByRole("heading", { name: "2 differences" })).toBeVisible();
    await press(lead, "Enter", "w", "2", "Control+z", "1");
    await expect(point(lead, "Intensity").getByRole("cell", { name: "Taken" })).toHaveText("High");
    await expect(lead.getByRole("status").filter({ hasText: /^Saved$/ })).toBeVisible();
    await lead.reload();
    await expect(lead.getByRole("heading", { name: "2 differences · 1 settled" })).toBeVisible();
    await expect(lead.getByRole("columnheader", { name: "Annotator A" })).toBeVisible();
    await expectAccessible(lead);
    await press(lead, "e");
    await lead.getByRole("textbox", { name: "Face" }).fill("A fixed smile, then tears.");
    await press(lead, "Enter");
    await expect(point(lead, "Face")).toContainText("Your answer A fixed smile, then tears.");
    await press(lead, "a");
    await press(lead, "Enter");
    await expect(lead.getByText("“bakery” is settled.")).toBeVisible();
    await button(lead, "Look again").click();
    await expect(button(lead, "Reopen")).toBeVisible();
  });

  await test.step("someone else validates, and the lead releases", async () => {
    await ada.goto(`${url}/validate`);
    await expect(ada.getByText("10 pairs left for someone else")).toBeVisible();
    await lead.goto(`${url}/validate`);
    await approve(lead, 10);
    await lead.goto(`${url}/releases`);
    await button(lead, "New release").click();
    await lead.getByLabel("Name", { exact: true }).fill("v1");
    await button(lead, "Freeze").click();
    await expect(lead.getByRole("region", { name: "v1" })).toBeVisible();

    const folder = path.join(server.home, "team-release");
    const { name } = await (await lead.request.get(`/api/v1${url}`)).json();
    await server.command("release", "write", "v1", folder, "--project", name);
    const read = (file: string) => fs.readFileSync(path.join(folder, file), "utf8");
    expect(read("qa.jsonl").trim().split("\n")).toHaveLength(10);
    expect(read("qa.jsonl")).toContain("A fixed smile, then tears.");
    expect(read("qa.jsonl")).not.toContain("hugs");
    expect(read("chains.jsonl")).toContain("adjudicated");
    expect(read("annotations.jsonl")).toContain("<b>freezes</b>");
    expect(read("annotations.jsonl") + read("chains.jsonl")).not.toMatch(/(Ada|Bo|Lead)-/);
  });
  await Promise.all([lead, ada, bo].map((page) => page.context().close()));
});

test("a newcomer reads the guidelines, practises, and then works blind", async ({ page: lead, browser }) => {
  const { url } = await sampleProject(lead, { first: "closing-time", second: "the-gift" });
  await lead.goto(`${url}/annotate`);
  await expect(field(lead, "Subject")).toBeFocused();
  await lead.request.patch(`/api/v1${url}/workflow`, { data: { practiceClips: 1, blindShare: 1 } });
  await acceptUntil(lead);
  await submitUnplayed(lead);
  await expect(lead.getByRole("heading", { name: "second" })).toBeVisible();
  await lead.goto(`${url}/assignments`);
  await lead.request.patch(`/api/v1${url}/workflow`, { data: { annotators: 2 } });

  const newcomer = await invited(browser, lead, url, "Cy", "annotator");
  await lead.request.put(`/api/v1${url}/guidelines`, { data: { text: "# Look twice", basedOn: 0 } });
  await openTab(newcomer, "Guidelines");
  await expect(newcomer.getByRole("heading", { name: "Look twice" })).toBeVisible();
  await expect(newcomer.getByLabel("Markdown")).toHaveCount(0);
  await openTab(newcomer, "Overview");
  await beginClip(newcomer);
  await expect(newcomer.getByText("Practice. One field of this clip has been made wrong.")).toBeVisible();
  await acceptUntil(newcomer);
  await submitUnplayed(newcomer);
  await expect(newcomer.getByRole("dialog")).toContainText("You missed it.");
  await expectAccessible(newcomer, "[role=dialog]");
  await button(newcomer, "Go on").click();

  await expect(newcomer.getByText("No draft this time")).toBeVisible();
  await expect(newcomer.locator("[data-status=unjudged]")).toHaveCount(2);
  await press(newcomer, "Enter", "Enter");
  await expect(field(newcomer, "Setting")).toBeFocused();
  await newcomer.context().close();
});
