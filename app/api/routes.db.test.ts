import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { encode } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { mediaPath } from "@/lib/platform/media/storage";
import type { Actor } from "@/lib/team/access";
import { invite } from "@/lib/team/invitations";
import { endSession, startSession } from "@/lib/team/sessions";
import { FULL_CHAIN } from "@/testing/chains";
import { startProviderServer } from "@/testing/provider-server";
import { claim, newStudy, pairsOf, personIn, verifyNext } from "@/testing/study";
import { listRoutes, type Route } from "./routes";

/** From the least allowed to the most. `holder` is the annotator who was given the clip. */
const RANKS = ["signed out", "outsider", "annotator", "holder", "lead", "admin"] as const;
type Rank = (typeof RANKS)[number];

interface Rule {
  from: Rank;
  /** Where even those above it are refused. */
  only?: boolean;
  body?: object;
  query?: string;
}

const provider = await startProviderServer({ reply: () => ({ fail: "invalid" }) });
afterAll(() => provider.close());

const MODEL = {
  name: "m",
  provider: "compatible" as const,
  modelId: "m",
  baseUrl: provider.compatibleUrl,
  frameCount: 1,
  frameSize: 64,
  concurrency: 1,
};
const EDITS = { edits: [{ id: randomUUID(), change: { type: "addPerson", label: "[Usher]" } }] };

const RULES: Record<string, Rule> = {
  "GET /api/health": { from: "signed out" },
  "GET /openapi.json": { from: "signed out" },
  "POST /invitations/{token}/account": { from: "signed out" },
  "POST /invitations/{token}/membership": { from: "outsider" },
  "GET /projects": { from: "outsider" },
  "POST /projects": { from: "admin", body: { name: "New" } },
  "POST /sample": { from: "admin" },
  "GET /projects/{projectId}": { from: "annotator" },
  "PATCH /projects/{projectId}": { from: "lead" },
  "GET /projects/{projectId}/overview": { from: "annotator" },
  "POST /projects/{projectId}/claim": { from: "annotator" },
  "POST /projects/{projectId}/reservation": { from: "annotator" },
  "GET /projects/{projectId}/my-work": { from: "annotator" },
  "GET /projects/{projectId}/guidelines": { from: "annotator" },
  "PUT /projects/{projectId}/guidelines": { from: "lead", body: { text: "Look twice.", basedOn: 0 } },
  "GET /projects/{projectId}/validation": { from: "annotator" },
  "GET /projects/{projectId}/items": { from: "lead" },
  "POST /projects/{projectId}/open": { from: "lead" },
  "GET /projects/{projectId}/export": { from: "lead" },
  "POST /projects/{projectId}/videos": { from: "lead", query: "name=a.mp4" },
  "POST /projects/{projectId}/subtitles": { from: "lead", query: "name=a.srt&clip=a" },
  "POST /projects/{projectId}/chains": { from: "lead", query: "name=a.jsonl" },
  "POST /projects/{projectId}/drafting": { from: "lead", body: { which: "all" } },
  "GET /projects/{projectId}/members": { from: "lead" },
  "PATCH /projects/{projectId}/members/{userId}": { from: "lead", body: { role: "lead" } },
  "DELETE /projects/{projectId}/members/{userId}": { from: "lead" },
  "POST /projects/{projectId}/invitations": { from: "lead", body: { role: "lead" } },
  "GET /items/{itemId}/video": { from: "holder" },
  "GET /items/{itemId}/outline": { from: "holder" },
  "POST /items/{itemId}/revision": { from: "holder" },
  "GET /assignments/{assignmentId}": { from: "holder", only: true },
  "POST /assignments/{assignmentId}/start": { from: "holder", only: true },
  "GET /assignments/{assignmentId}/history": {
    from: "holder",
    only: true,
    query: "field=event&episodeId={episodeId}",
  },
  "POST /assignments/{assignmentId}/edits": { from: "holder", only: true, body: EDITS },
  "POST /assignments/{assignmentId}/submission": { from: "holder", only: true },
  "PUT /pairs/{pairId}/decision": { from: "annotator", body: { hash: "", state: "approved" } },
  "GET /runs/{runId}": { from: "lead" },
  "POST /runs/{runId}/cancel": { from: "lead" },
  "GET /models": { from: "lead" },
  "POST /models": { from: "admin", body: MODEL },
  "PATCH /models/{modelId}": { from: "admin" },
  "DELETE /models/{modelId}": { from: "admin" },
  "POST /models/{modelId}/test": { from: "admin" },
};

const routes = await listRoutes();
const nameOf = ({ method, path }: Route) => `${method} ${path.replace("/api/v1", "")}`;
const cookies: Partial<Record<Rank, string>> = {};
let fixed: Record<string, string>;
let lead: Actor;

async function cookieOf(sessionId: string): Promise<string> {
  return `next-auth.session-token=${await encode({ token: { sub: sessionId }, secret: config.secret })}`;
}

/** What a call can use up is made anew for each. */
async function freshParams(): Promise<Record<string, string>> {
  const other = await newStudy({});
  const model = { ...MODEL, name: randomUUID() };
  return {
    ...fixed,
    token: (await invite(other.lead, other.projectId, "annotator")).path.replace("/join/", ""),
    userId: (await personIn(fixed.projectId, "annotator")).id,
    modelId: (await db().model.create({ data: model })).id,
  };
}

async function call(route: Route, headers: Record<string, string>, body?: string): Promise<Response> {
  const { query = "", body: usual } = RULES[nameOf(route)];
  const params = /token|userId|modelId|drafting/.test(route.path) ? await freshParams() : fixed;
  const drafting = route.path.endsWith("/drafting") && { modelId: params.modelId };
  const search = query.replace("{episodeId}", fixed.episodeId);
  const request = new NextRequest(`http://undertone.test${route.path}?${search}`, {
    method: route.method,
    headers: { host: "undertone.test", ...headers },
    body: route.method === "GET" ? undefined : (body ?? JSON.stringify({ ...usual, ...drafting })),
  });
  return route.endpoint(request, { params: Promise.resolve(params) });
}

beforeAll(async () => {
  const study = await newStudy({ a: [FULL_CHAIN], b: [FULL_CHAIN] });
  const { projectId, annotator: holder } = study;
  lead = study.lead;
  await verifyNext(lead, projectId);
  const assignment = await claim(holder, projectId);
  const video = mediaPath((await db().media.findFirstOrThrow()).hash);
  mkdirSync(dirname(video), { recursive: true });
  writeFileSync(video, "v");
  const run = await db().run.create({ data: { projectId, kind: "draft", state: "finished" } });
  const [pair] = await pairsOf(projectId);
  fixed = {
    projectId,
    itemId: assignment.clip.id,
    assignmentId: assignment.id,
    episodeId: assignment.answers.annotations[0].id,
    runId: run.id,
    pairId: pair.id,
  };

  const admin = await db().user.create({
    data: { email: "a@example.org", name: "A", passwordHash: "", isAdmin: true },
  });
  const people = {
    outsider: (await newStudy({})).annotator,
    annotator: await personIn(projectId, "annotator"),
    holder,
    lead,
    admin,
  };
  for (const [rank, { id }] of Object.entries(people))
    cookies[rank as Rank] = await cookieOf(await startSession(id));
});

test("every route has a rule here", () => {
  expect(routes.map(nameOf).sort()).toEqual(Object.keys(RULES).sort());
});

function casesOf(some: Route[]) {
  return some.map((route) => [nameOf(route), route] as const);
}

test.each(casesOf(routes))("%s lets in those whom its rule names, and nobody else", async (name, route) => {
  const { from, only } = RULES[name];
  const admitted: Rank[] = [];
  for (const rank of RANKS) {
    const { status } = await call(route, cookies[rank] ? { cookie: cookies[rank] } : {});
    expect(status).toBeLessThan(500);
    if (![401, 403, 404].includes(status)) admitted.push(rank);
  }
  expect(admitted).toEqual(only ? [from] : RANKS.slice(RANKS.indexOf(from)));
});

test.each(casesOf(routes.filter(({ method }) => method !== "GET")))(
  "%s refuses another site",
  async (_, route) => {
    const response = await call(route, { cookie: cookies.admin!, origin: "http://elsewhere.test" });
    expect(await response.json()).toMatchObject({
      status: 403,
      detail: "This request comes from another site.",
    });
  },
);

test.each(casesOf(routes.filter(({ endpoint }) => endpoint.spec.body)))(
  "%s names a bad body",
  async (_, route) => {
    for (const body of ["{", "[]", "null"]) {
      const response = await call(route, { cookie: cookies.admin! }, body);
      expect(response.headers.get("content-type")).toBe("application/problem+json");
      expect(await response.json()).toMatchObject({ status: 400, code: "invalid" });
    }
  },
);

test("a cookie stops working when its sign-in is ended", async () => {
  const route = routes.find((each) => nameOf(each) === "GET /projects")!;
  const sessionId = await startSession(lead.id);
  const cookie = await cookieOf(sessionId);
  expect((await call(route, { cookie })).status).toBe(200);
  await endSession(sessionId);
  expect((await call(route, { cookie })).status).toBe(401);
  expect((await call(route, { cookie: "next-auth.session-token=forged" })).status).toBe(401);
});

test("the description has every route, with its parameters and body", async () => {
  const { paths } = await (
    await call(
      routes.find(({ path }) => path.endsWith("openapi.json"))!,
      {},
    )
  ).json();
  expect(routes.filter(({ method, path }) => !paths[path]?.[method.toLowerCase()]?.summary)).toEqual([]);
  const decision = paths["/api/v1/pairs/{pairId}/decision"].put;
  expect(decision.parameters).toMatchObject([{ name: "pairId", in: "path" }]);
  expect(decision.requestBody.content["application/json"].schema.required).toEqual(["hash", "state"]);
});
