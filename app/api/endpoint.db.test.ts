import { NextRequest } from "next/server";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { ADDRESS_HEADER } from "@/lib/platform/http/client-address";
import { countRequest, OPEN_REQUESTS_A_MINUTE } from "@/lib/platform/http/rate-limit";
import { passFor } from "@/lib/pipeline/participants/passes";
import { createToken } from "@/lib/team/tokens";
import { joined, newLink, newTextStudy } from "@/testing/participants";
import { newStudy } from "@/testing/study";
import { assignmentEndpoint, type Endpoint, endpoint, openEndpoint, participantEndpoint } from "./endpoint";

const nothing = () => Promise.resolve();
const open = openEndpoint({ summary: "", body: z.unknown() }, nothing);
const closed = endpoint({ summary: "" }, nothing);

function call(route: Endpoint, headers: Record<string, string> = {}, init: object = {}, params = {}) {
  const given = { method: "POST", headers: { host: "undertone.test", ...headers }, ...init };
  return route(new NextRequest("http://undertone.test/", given), { params: Promise.resolve(params) });
}

async function expectLimit(most: number, send: () => Promise<Response>): Promise<void> {
  for (let n = 0; n < most; n++) expect((await send()).status).toBe(204);
  const refused = await send();
  expect(await refused.json()).toMatchObject({ status: 429, code: "too_many" });
  expect(Number(refused.headers.get("retry-after"))).toSatisfy((seconds) => seconds >= 1 && seconds <= 60);
}

test.each([
  [{ "sec-fetch-site": "cross-site" }, true],
  [{ "sec-fetch-site": "same-site", origin: "https://undertone.test" }, true],
  [{ origin: "http://undertone.test:8080" }, true],
  [{ origin: "null" }, true],
  [{ origin: "http://undertone.test" }, false],
  [{ origin: "https://lab.test", "x-forwarded-host": "lab.test, inner.test" }, false],
  [{ origin: "https://lab.test", "sec-fetch-site": "same-origin" }, false],
  [{ "sec-fetch-site": "none" }, false],
  [{}, false],
])("whether %j is another site's: %s", async (headers, isForeign) => {
  expect((await call(open, headers)).status).toBe(isForeign ? 403 : 204);
  expect((await call(closed, headers, { method: "GET" })).status).toBe(isForeign ? 403 : 401);
  expect((await call(open, headers, { method: "GET" })).status).toBe(204);
});

test("a body is refused unread by its stated length, and without one as soon as it passes the limit", async () => {
  for (const [headers, chunksRead] of [
    [{ "content-length": "2000000" }, 0],
    [{}, 17],
  ] as const) {
    let chunks = 0;
    const endless = new ReadableStream(
      { pull: (stream) => (chunks++, stream.enqueue(new Uint8Array(64 * 1024))) },
      { highWaterMark: 0 },
    );
    const response = await call(open, headers, { body: endless, duplex: "half" });
    expect(await response.json()).toMatchObject({ status: 413, detail: "A request may be 1 MB at most." });
    expect(chunks).toBe(chunksRead);
  }
});

test("JSON may be nested 64 deep", async () => {
  const nested = (depth: number) =>
    call(open, {}, { body: `${'{"a":['.repeat(depth / 2)}${"]}".repeat(depth / 2)}` });
  expect((await nested(64)).status).toBe(204);
  for (const depth of [66, 200_000])
    expect((await (await nested(depth)).json()).detail).toBe("The request's body is nested over 64 deep.");
});

test("each address has its own limit on open routes, which lifts after a minute", async () => {
  const from = (address: string, route = open) => call(route, { [ADDRESS_HEADER]: address });
  await expectLimit(OPEN_REQUESTS_A_MINUTE, () => from("192.0.2.1"));
  expect((await from("192.0.2.2")).status).toBe(204);
  expect((await from("192.0.2.1", openEndpoint({ summary: "", isUnlimited: true }, nothing))).status).toBe(
    204,
  );
  vi.setSystemTime(Date.now() + 61_000);
  expect((await from("192.0.2.1")).status).toBe(204);
  vi.useRealTimers();
});

test("each account has the limit that the environment sets, on saves too", async () => {
  vi.stubEnv("UNDERTONE_MAX_REQUESTS_A_MINUTE", "3");
  const { lead, annotator } = await newStudy({});
  for (const [person, route] of [
    [lead, closed],
    [annotator, assignmentEndpoint({ summary: "" }, nothing)],
  ] as const) {
    const authorization = `Bearer ${(await createToken(person, person.id, "script")).token}`;
    await expectLimit(3, () => call(route, { authorization }));
  }
});

test("a participant is counted alone, not with the others at their address", async () => {
  const link = await newLink((await newTextStudy()).projectId);
  const route = participantEndpoint({ summary: "" }, nothing);
  const as = ({ id }: { id: string }) =>
    call(route, { cookie: `undertone.pass.a=${passFor(id)}` }, {}, { participationId: id });
  const [busy, calm] = [await joined(link), await joined(link)];
  const { userId } = await busy.now();
  for (let n = 1; n < OPEN_REQUESTS_A_MINUTE; n++) await countRequest("participant", userId);
  await expectLimit(1, () => as(busy));
  expect((await as(calm)).status).toBe(204);
});
