import { randomUUID } from "node:crypto";
import { type APIRequestContext, expect } from "@playwright/test";
import { test } from "./fixtures";
import { ONE_CLIP, sampleProject } from "./sample-project";

type Options = Parameters<APIRequestContext["post"]>[1];

/** They differ between any two answers, or say how the same bytes were sent. */
const INCIDENTAL = new Set(["date", "x-request-id", "content-length", "transfer-encoding"]);

test("a route that is called past Next's router answers as it does through it", async ({ page }) => {
  const { url } = await sampleProject(page, { ...ONE_CLIP, "the-gift": "the-gift" });

  async function answerTo(address: string, options: Options) {
    const headers = { "accept-encoding": "gzip", ...options?.headers };
    const response = await page.request.post(`/api/v1${address}`, { ...options, headers });
    const { vary, ...rest } = response.headers();
    if ((await response.body()).length < 1024) delete rest["content-encoding"];
    const kept = Object.entries(rest).filter(([name]) => !INCIDENTAL.has(name));
    return {
      // Next adds this header to whatever it routes.
      wasRouted: vary !== undefined,
      status: response.status(),
      headers: Object.fromEntries(kept),
      body: await response.json(),
    };
  }

  async function bothWays(address: string, status: number, options?: Options) {
    const routed = await answerTo(`${address}?routed`, options);
    expect(routed).toMatchObject({ status, wasRouted: true });
    expect(await answerTo(address, options)).toEqual({ ...routed, wasRouted: false });
    return routed.body;
  }

  const { assignment } = await bothWays(`${url}/claim`, 200);
  for (const accepted of ["identity", "gzip;q=0", "gzip;q=0.5"])
    await bothWays(`${url}/reservation`, 200, { headers: { "accept-encoding": accepted } });
  await bothWays(`/assignments/${assignment.id}/start`, 200);

  const edits = `/assignments/${assignment.id}/edits`;
  const episodeId = assignment.answers.annotations[0].id;
  const change = {
    type: "verdict",
    episodeId,
    field: "subject",
    verdict: { kind: "accepted" },
    basedOn: null,
  };
  const data = { edits: [{ id: randomUUID(), change }] };
  await bothWays(edits, 401, { data, headers: { authorization: "Bearer wrong" } });
  await bothWays(edits, 403, { data, headers: { origin: "http://elsewhere.test" } });
  await bothWays(edits, 413, { data: { ...data, padding: "x".repeat(2 ** 20) } });
  await bothWays(edits, 400, { data: Buffer.from("{ 不") });
  await bothWays(`/assignments/${randomUUID()}/edits`, 404, { data });
  expect(await bothWays(edits, 200, { data })).toEqual({ outcomes: [{ status: "applied" }] });
  expect((await page.request.get(`/api/v1${edits}`)).status()).toBe(405);
});
