import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import iconv from "iconv-lite";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { poorLine } from "./poor-line";
import { sampleFile } from "./sample-project";
import { button, chooseFiles, createProject, previewFiles } from "./steps";

const VIDEO = sampleFile("clips/closing-time.mp4");
const MB = 1024 * 1024;

const srt = (text: string, at = 1) => `1\r\n00:00:0${at},000 --> 00:00:0${at},900\r\n${text}\r\n`;
const tier = (name: string, text: string) =>
  `<TIER TIER_ID="${name}"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="${name}" TIME_SLOT_REF1="a" TIME_SLOT_REF2="b"><ANNOTATION_VALUE>${text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>`;
const EAF = `<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="900"/></TIME_ORDER>${tier("gesture", "nods")}${tier("speech", "We are closed.")}</ANNOTATION_DOCUMENT>`;

function folderOf(home: string, files: Record<string, string | Buffer>): string {
  const folder = path.join(home, randomUUID(), "study");
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

function row(page: Page, text: string) {
  return page.getByRole("list", { name: "Files" }).locator("> li", { hasText: text });
}

/** Every request that carries a file or makes a clip. */
function watchSending(page: Page) {
  const sent: { method: string; url: string; offset?: string }[] = [];
  page.on("request", (request) => {
    const [method, url] = [request.method(), request.url()];
    if (["POST", "PATCH"].includes(method))
      sent.push({ method, url, offset: request.headers()["upload-offset"] });
  });
  return sent;
}

test("a folder is previewed, corrected and imported, and nothing goes twice", async ({ page, server }) => {
  const folder = folderOf(server.home, {
    "films/manifest.csv": `id;video;start;end;split\n007;film.mp4;2,5;4;test\n008;film.mp4;;;train\n009;${server.data}/secret;;;\n`,
    "films/film.mp4": VIDEO,
    "films/film.srt": srt("Hello", 3),
    "video/lab.mp4": VIDEO,
    "text/LAB.hr.srt": iconv.encode(srt("Čekaj, već idem"), "windows-1250"),
    "text/lab.eaf": EAF,
    "text/lab.de.srt": "1\n00:10:00,000 --> 00:10:01,000\nZu spät\n",
    "empty.mp4": "",
    "notes.mp4": "Only some notes.\n",
    "chains.jsonl": '{"chain_id": "c1", "clip": "elsewhere"}\n{oops\n',
    ".DS_Store": "",
  });
  await page.goto("/");
  await createProject(page, randomUUID());
  const sent = watchSending(page);
  await previewFiles(page, folder, "Choose a folder");

  await expect(row(page, "007")).toContainText(/0:02.5 to 0:04.0.*source: film.*split: test.*1 cue/);
  await expect(page.getByText(/line 4, video: .* is not among the files/)).toBeVisible();
  await expect(row(page, "empty.mp4")).toContainText(/Left out.*empty/);
  await expect(row(page, "lab.mp4")).toContainText("probably misaligned");
  await page.getByLabel(/^Encoding of/).selectOption("windows-1250");
  await expect(page.getByText("Čekaj, već idem", { exact: true })).toBeVisible();
  await page.getByRole("checkbox", { name: "speech" }).click();
  await expect(page.getByText("We are closed.")).toBeVisible();
  await page.getByRole("checkbox", { name: "gesture" }).click();
  await expect(page.getByText("nods")).toBeHidden();
  await expectAccessible(page);
  expect(sent).toEqual([]);

  await button(page, "Import").click();
  await expect(page.getByText("Finished: 9 of 11 read, 2 not")).toBeVisible();
  await expect(row(page, "notes.mp4")).toContainText(/Not imported.*text/);
  await expect(row(page, "chains.jsonl")).toContainText(/line 1.*elsewhere.*line 2/);
  await expectAccessible(page);
  expect(sent.filter(({ url }) => url.endsWith("/uploads"))).toHaveLength(3);

  // The command finds every track as the browser stored it, so both read them alike.
  const project = (
    await (await page.request.get(`/api/v1${new URL("./", page.url()).pathname}`.slice(0, -1))).json()
  ).name;
  const again = await server
    .command(
      "import",
      folder,
      "--project",
      project,
      "--encoding",
      "windows-1250",
      "--tier",
      "speech",
      "--json",
    )
    .catch((failure) => failure);
  expect(JSON.parse(again.stdout)).toMatchObject({
    clips: { added: 0, unchanged: 3 },
    subtitles: { added: 0, unchanged: 5 },
  });

  sent.length = 0;
  await chooseFiles(page, [path.join(folder, "video", "lab.mp4")]);
  await expect(row(page, "lab.mp4")).toContainText("Already here");
  expect(sent.filter(({ url }) => url.includes("/uploads"))).toEqual([]);
});

test("an upload goes on after a lost connection, a pause and a reload", async ({ page, server }) => {
  const padding = Buffer.alloc(20 * MB);
  padding.writeUInt32BE(padding.length);
  padding.write("free", 4);
  const whole = Buffer.concat([VIDEO, padding]);
  const files = [path.join(folderOf(server.home, { "long.mp4": whole }), "long.mp4")];
  const line = await poorLine(server.url, 3 * MB);
  await page.goto(line.url);
  await createProject(page, randomUUID());
  await previewFiles(page, files);
  const sent = watchSending(page);

  // Chromium first tries a reset request again by itself, so resets go on until the page learns of one.
  line.state.fault = "reset";
  page.on("requestfailed", (request) => {
    if (request.method() === "PATCH" && line.state.fault) line.state.fault = "silence";
  });
  await button(page, "Import").click();
  await expect.poll(() => line.state.fault).toBeUndefined();
  await expect(page.getByRole("progressbar", { name: "long.mp4" })).toHaveAttribute(
    "aria-valuenow",
    /^[1-9]\d/,
  );
  await button(page, "Pause").click();
  await expect(page.getByText(/^Paused/)).toBeVisible();

  await page.reload();
  await expect(page.getByText(/1 upload is unfinished: long.mp4 \(.* of 21.9 MB\)/)).toBeVisible();
  await chooseFiles(page, files);
  line.close();
  const [first, second, third] = sent.flatMap(({ offset }) => (offset ? Number(offset) : []));
  expect([first, second > MB, third > second + MB]).toEqual([0, true, true]);
  const hash = createHash("sha256").update(whole).digest("hex");
  expect(fs.existsSync(path.join(server.data, "media", hash.slice(0, 2), hash))).toBe(true);
});
