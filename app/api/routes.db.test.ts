import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { encode } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { beforeAll, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { mediaPath } from "@/lib/platform/media/storage";
import { type Actor, OPERATOR } from "@/lib/team/access";
import { endSession, startSession } from "@/lib/team/sessions";
import { createToken, revokeToken } from "@/lib/team/tokens";
import { changeUser } from "@/lib/team/users";
import { FULL_CHAIN } from "@/testing/chains";
import { type Rank, RANKS, type Rules } from "@/testing/route-rule";
import { claim, newStudy, pairsOf, personIn, verifyNext } from "@/testing/study";
import { describeApi } from "./openapi";
import { listRoutes, type Route } from "./routes";

const AREAS = import.meta.glob<Rules>("@/testing/route-rules/*.ts", { eager: true, import: "rules" });
const RULES: Rules = Object.assign({}, ...Object.values(AREAS));

const routes = await listRoutes();
const nameOf = ({ method, path }: Route) => `${method} ${path.replace("/api/v1", "")}`;
const cookies: Partial<Record<Rank, string>> = {};
const callers = new Map<string, string>();
let fixed: Record<string, string>;
let lead: Actor;

async function cookieOf(sessionId: string): Promise<string> {
  return `next-auth.session-token=${await encode({ token: { sub: sessionId }, secret: config.secret })}`;
}

async function call(route: Route, headers: Record<string, string>, body?: string): Promise<Response> {
  const { query = "", body: usual = {}, fresh } = RULES[nameOf(route)];
  const params = { ...fixed, ...(await fresh?.(fixed, callers.get(headers.cookie))) };
  const filled = (text: string) => text.replace(/\{(\w+)\}/g, (_, name) => params[name]);
  const request = new NextRequest(`http://undertone.test${route.path}?${filled(query)}`, {
    method: route.method,
    headers: { host: "undertone.test", ...headers },
    body: route.method === "GET" ? undefined : (body ?? filled(JSON.stringify(usual))),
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
  for (const [rank, { id }] of Object.entries(people)) {
    const cookie = await cookieOf(await startSession(id));
    cookies[rank as Rank] = cookie;
    callers.set(cookie, id);
  }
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
  if (from === "participant") expect(admitted).toEqual([]);
  else expect(admitted).toEqual(only ? [from] : RANKS.slice(RANKS.indexOf(from)));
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

test("every route that takes a model's address or key is an admin's", () => {
  const names = routes
    .filter((route) => /"(baseUrl|apiKey)":/.test(JSON.stringify(describeApi([route]))))
    .map(nameOf);
  expect(names).toContain("POST /models");
  expect(names.filter((name) => RULES[name].from !== "admin")).toEqual([]);
});

test("a cookie stops working when its sign-in is ended", async () => {
  const route = routes.find((each) => nameOf(each) === "GET /projects")!;
  const sessionId = await startSession(lead.id);
  const cookie = await cookieOf(sessionId);
  expect((await call(route, { cookie })).status).toBe(200);
  await endSession(sessionId);
  expect((await call(route, { cookie })).status).toBe(401);
  expect((await call(route, { cookie: "next-auth.session-token=forged" })).status).toBe(401);
});

test("a token has its owner's rights until it is revoked, and deactivation ends both ways in", async () => {
  const route = routes.find((each) => nameOf(each) === "GET /projects/{projectId}/members")!;
  const status = async (headers: Record<string, string>) => (await call(route, headers)).status;
  const tokenOf = async (owner: Actor) => {
    const { id, token } = await createToken(owner, owner.id, "script");
    return { id, headers: { authorization: `Bearer ${token}` } };
  };
  const person = await personIn(fixed.projectId, "lead");
  const cookie = await cookieOf(await startSession(person.id));
  const [kept, revoked] = [await tokenOf(person), await tokenOf(person)];
  await revokeToken(person, person.id, revoked.id);

  expect(await status(kept.headers)).toBe(200);
  expect(await status((await tokenOf(await personIn(fixed.projectId, "annotator"))).headers)).toBe(403);
  expect(await status({ ...revoked.headers, cookie })).toBe(401);
  expect(await status({ authorization: "Basic cHJveHk6cHJveHk=", cookie })).toBe(200);
  expect((await call(route, {})).headers.get("www-authenticate")).toBe("Bearer");

  for (const isActive of [false, true]) {
    await changeUser(OPERATOR, person.id, { isActive });
    expect([await status(kept.headers), await status({ cookie })]).toEqual([401, 401]);
  }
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
