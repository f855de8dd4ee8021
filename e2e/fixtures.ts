import { type BrowserContext, expect, test as base } from "@playwright/test";
import { Server } from "./server";
import { createAccount } from "./steps";

type StorageState = Awaited<ReturnType<BrowserContext["storageState"]>>;

/** As an error of the page, since the console is silent on a refusal that a script catches. */
function throwViolations(): void {
  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, sourceFile }) => {
    throw new Error(
      `The content security policy's ${effectiveDirective} refused ${blockedURI} in ${sourceFile}`,
    );
  });
}

/** Every test fails on a script error, a 500, a breach of the content security policy, or a request to another machine. */
const guarded = base.extend({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    await context.addInitScript(throwViolations);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on(
      "response",
      (response) => response.status() === 500 && faults.push(`500 from ${response.url()}`),
    );
    context.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url())) faults.push(`A request to ${request.url()}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** A server of the test's own, with no account yet. */
export const freshTest = guarded.extend<{ server: Server }>({
  server: async ({}, use, { project }) => {
    const server = new Server(project.name);
    await server.start();
    await use(server);
    await server.remove();
  },
});

/** One server for all these tests, and a page on which its admin is signed in. */
export const test = guarded.extend<object, { server: Server; adminState: StorageState }>({
  server: [
    async ({}, use, { project }) => {
      const server = new Server(project.name);
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker", timeout: 180_000 },
  ],
  adminState: [
    async ({ browser, server }, use) => {
      const page = await browser.newPage();
      await createAccount(page, server.setupLink, "Admin");
      const state = await page.context().storageState();
      await page.close();
      await use(state);
    },
    { scope: "worker" },
  ],
  // Each test's browser has an empty cache, and would have the server compress every script again.
  // Tests on a server of their own still get theirs compressed.
  extraHTTPHeaders: { "accept-encoding": "identity" },
  storageState: ({ adminState }, use) => use(adminState),
  baseURL: ({ server }, use) => use(server.url),
});
