import { NextRequest } from "next/server";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { createToken } from "@/lib/team/tokens";
import { newMoodStudy, rateNext, useMoodProtocol } from "@/testing/mood-study";
import type { Params, Rules } from "@/testing/route-rule";
import { listRoutes } from "./routes";

const AREAS = import.meta.glob<Rules>("@/testing/route-rules/*.ts", { eager: true, import: "rules" });
const RULES: Rules = Object.assign({}, ...Object.values(AREAS));
const KNOWN = /\{(projectId|itemId|assignmentId|episodeId)\}/g;

useMoodProtocol();
let params: Params;
let authorization: string;

beforeAll(async () => {
  const { projectId, lead } = await newMoodStudy();
  const { assignment } = await rateNext(projectId, "1");
  const episodeId = assignment.answers.annotations[0].id;
  params = { projectId, itemId: assignment.clip.id, assignmentId: assignment.id, episodeId };
  await db().user.update({ where: { id: lead.id }, data: { isAdmin: true } });
  authorization = `Bearer ${(await createToken(lead, lead.id, "script")).token}`;
});

test("routes that were made for chains answer or refuse on a study, and none fails", async () => {
  const filled = (text: string) => text.replace(KNOWN, (_, name) => params[name]);
  const routes = (await listRoutes()).filter(({ path }) => path.includes("{") && !filled(path).includes("{"));
  expect(routes.length).toBeGreaterThan(50);

  const failed: string[] = [];
  for (const { method, path, endpoint } of routes.filter((route) => route.method !== "DELETE")) {
    const name = `${method} ${path.replace("/api/v1", "")}`;
    const { query = "", body = {} } = RULES[name];
    const request = new NextRequest(`http://undertone.test${path}?${filled(query)}`, {
      method,
      headers: { host: "undertone.test", authorization },
      body: method === "GET" ? undefined : filled(JSON.stringify(body)),
    });
    const response = await endpoint(request, { params: Promise.resolve(params) });
    await response.arrayBuffer();
    if (response.status >= 500) failed.push(name);
  }
  expect(failed).toEqual([]);
});
