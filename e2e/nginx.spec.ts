import { randomBytes, randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { expectAccessible } from "./axe";
import { test as base } from "./fixtures";
import { startNginx } from "./nginx";
import { sampleFile } from "./sample-project";
import { button, chooseFiles, createAccount, createProject, expectSaved, signIn } from "./steps";

const test = base.extend<{ nginx: Awaited<ReturnType<typeof startNginx>> }>({
  nginx: async ({ server }, use) => {
    const nginx = await startNginx(server);
    await use(nginx);
    await nginx.stop();
  },
});
test.use({ ignoreHTTPSErrors: true });

/** Larger than the body that nginx allows by default: an MP4 may end in a box that players pass over. */
function largeVideo(): Buffer {
  const padding = randomBytes(3 * 1024 * 1024);
  padding.writeUInt32BE(padding.length);
  padding.write("free", 4);
  return Buffer.concat([sampleFile("clips/closing-time.mp4"), padding]);
}

test("behind nginx with TLS, a lead uploads and invites, and an annotator works", async ({
  page,
  context,
  nginx,
}) => {
  const moved = await fetch(`${nginx.plainUrl}/sign-in`, { redirect: "manual" });
  expect([moved.status, moved.headers.get("location")]).toEqual([308, "https://127.0.0.1/sign-in"]);

  await context.clearCookies();
  const first = await page.goto(nginx.url);
  expect(first!.headers()["strict-transport-security"]).toMatch(/^max-age=/);
  await signIn(page, "Admin");
  await expect(button(page, "Sign out")).toBeVisible();
  expect(await context.cookies(nginx.url)).toContainEqual(
    expect.objectContaining({ name: "__Secure-next-auth.session-token", secure: true, httpOnly: true }),
  );

  await createProject(page, randomUUID());
  const project = /^.*\/projects\/[^/]+/.exec(page.url())![0];
  const drafts = sampleFile("drafts.jsonl").toString().split("\n");
  await chooseFiles(page, [
    { name: "closing-time.mp4", mimeType: "video/mp4", buffer: largeVideo() },
    {
      name: "drafts.jsonl",
      mimeType: "text/plain",
      buffer: Buffer.from(drafts.filter((line) => line.includes('"closing-time"')).join("\n")),
    },
  ]);

  await page.goto(`${project}/people`);
  await button(page, "Make a link for an annotator").click();
  const invitation = await page.getByLabel("Link for one annotator").inputValue();
  expect(invitation).toContain(`${nginx.url}/join/`);
  await page.getByRole("link", { name: "Let the team in" }).click();
  await expect(
    page.getByText(`You are at ${nginx.url}. This address works on this computer alone`),
  ).toBeVisible();
  await expect(page.getByRole("region", { name: "From anywhere, with HTTPS" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Sign out").click();
  await expect(button(page, "Sign in")).toBeVisible();
  expect(page.url()).toContain(nginx.url);

  await createAccount(page, invitation, `Annotator-${randomUUID().slice(0, 4)}`);
  const part = page.waitForResponse((response) => response.status() === 206);
  await page.goto(`${project}/annotate`);
  expect((await part).headers()["content-type"]).toBe("video/mp4");
  await expect(page.locator("[role=group][aria-current]")).toBeFocused();
  const saved = page.waitForResponse(/\/edits$/);
  await page.keyboard.press("Enter");
  expect((await saved).status()).toBe(200);
  await expectSaved(page);
});
