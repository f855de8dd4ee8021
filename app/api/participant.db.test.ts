import { randomUUID } from "node:crypto";
import { encode } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { beforeAll, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { startSession } from "@/lib/team/sessions";
import { fromProlific, joined, newLink, newTextStudy } from "@/testing/participants";
import type { Params, Rules } from "@/testing/route-rule";
import { listRoutes, type Route } from "./routes";

const AREAS = import.meta.glob<Rules>("@/testing/route-rules/*.ts", { eager: true, import: "rules" });
const RULES: Rules = Object.assign({}, ...Object.values(AREAS));
const SKIP = { edits: [{ id: randomUUID(), change: { type: "skip", reason: "No" } }] };

const routes = await listRoutes();
const nameOf = ({ method, path }: Route) => `${method} ${path.replace("/api/v1", "")}`;

function call(route: Route, known: Params, headers: Record<string, string>): Promise<Response> {
  const name = nameOf(route);
  const named = Array.from(route.path.matchAll(/\{(\w+)\}/g), ([, key]) => [key, known[key] ?? randomUUID()]);
  const request = new NextRequest(`http://undertone.test${route.path}`, {
    method: route.method,
    headers: { host: "undertone.test", ...headers },
    body:
      route.method === "GET"
        ? undefined
        : JSON.stringify(name.endsWith("/edits") ? SKIP : (RULES[name].body ?? {})),
  });
  return route.endpoint(request, { params: Promise.resolve(Object.fromEntries(named)) });
}

/** The routes that do not refuse these headers, although they refuse someone with none. */
async function openedBy(headers: Record<string, string>, known: Params): Promise<string[]> {
  const isRefused = async (route: Route, sent: Record<string, string>) =>
    (route.endpoint.spec.open ? [401, 403, 404] : [401]).includes((await call(route, known, sent)).status);
  const opened: string[] = [];
  for (const route of routes) {
    if (!(await isRefused(route, headers)) && (await isRefused(route, {}))) opened.push(nameOf(route));
  }
  return opened.sort();
}

const cookieOf = ({ passes }: { passes: string[] }) => `undertone.pass.link=${passes[0]}`;

async function authorAtWork(link: { token: string }, projectId: string, visitor = fromProlific()) {
  const author = await joined(link, visitor);
  await author.write();
  const { assignment } = await author.task();
  return {
    ...author,
    known: { projectId, itemId: assignment.clip.id, assignmentId: assignment.id, participationId: author.id },
  };
}

let study: Awaited<ReturnType<typeof newTextStudy>>;
let link: Awaited<ReturnType<typeof newLink>>;
let author: Awaited<ReturnType<typeof authorAtWork>>;

beforeAll(async () => {
  study = await newTextStudy();
  link = await newLink(study.projectId);
  author = await authorAtWork(link, study.projectId);
});

test("of all routes, a pass opens its own participation and its own assignment, and no other", async () => {
  expect(await openedBy({ cookie: cookieOf(author) }, author.known)).toEqual([
    "GET /assignments/{assignmentId}",
    "POST /assignments/{assignmentId}/edits",
    "POST /participations/{participationId}/questions",
    "POST /participations/{participationId}/step",
    "PUT /participations/{participationId}/draft",
    "PUT /participations/{participationId}/profile",
    "PUT /participations/{participationId}/text",
  ]);
  expect(await db().membership.count({ where: { user: { isGuest: true } } })).toBe(0);
});

test("it opens nothing of another participant's, and neither does a pass got under their Prolific id", async () => {
  const other = await authorAtWork(link, study.projectId);
  await other.rate();
  const observers = await newLink(study.projectId, { role: "observer" });
  const impostor = await joined(observers, fromProlific(author.visitor.parameters.PROLIFIC_PID));
  expect((await impostor.now()).userId).toBe((await author.now()).userId);
  const stranger = await authorAtWork(link, study.projectId);
  for (const someone of [stranger, impostor])
    expect(await openedBy({ cookie: cookieOf(someone) }, author.known)).toEqual([]);
});

test("a forged pass opens nothing, and a real one is neither a token nor a sign-in", async () => {
  const [pass] = author.passes;
  const cookie = `undertone.pass.a=${author.id}.forged; undertone.pass.b=${author.id}; next-auth.session-token=${pass}`;
  expect(await openedBy({ cookie, authorization: `Bearer ${pass}` }, author.known)).toEqual([]);
  expect(await openedBy({ cookie }, author.known)).toEqual([]);
});

test("a lead who is signed in gets a trial, in a cookie that scripts cannot read, and stays a lead", async () => {
  const named = (name: string) => routes.find((route) => nameOf(route) === name)!;
  const sub = await startSession(study.lead.id);
  const session = `next-auth.session-token=${await encode({ token: { sub }, secret: config.secret })}`;
  const response = await call(
    named("POST /study-links/{token}/consent"),
    { token: link.token },
    { cookie: session },
  );
  const [pass, ...attributes] = response.headers.get("set-cookie")!.split("; ");
  expect(attributes).toEqual(expect.arrayContaining(["HttpOnly", "SameSite=lax"]));
  expect(await response.json()).toEqual({ status: "joined", participationId: expect.any(String) });

  const trial = await authorAtWork(link, study.projectId, {
    passes: [pass.split("=")[1]],
    parameters: {},
    account: study.lead,
  });
  expect((await trial.now()).isTrial).toBe(true);
  const both = { cookie: `${session}; ${pass}` };
  for (const name of ["GET /assignments/{assignmentId}", "GET /projects/{projectId}/participants"]) {
    expect((await call(named(name), trial.known, both)).status).toBe(200);
  }
});
