import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { encode } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { beforeAll, expect, test } from "vitest";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import { openWithoutDrafts } from "@/lib/pipeline/annotation/open-items";
import { convertItem } from "@/lib/pipeline/intake/convert";
import { localFiles } from "@/lib/pipeline/intake/local-files";
import { playableVideo } from "@/lib/pipeline/intake/playback";
import { noteSighting } from "@/lib/pipeline/sightings";
import { importStudyFolder } from "@/lib/pipeline/study/import-folder";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { probeVideo } from "@/lib/platform/media/probe";
import { type Actor, OPERATOR } from "@/lib/team/access";
import { startSession } from "@/lib/team/sessions";
import { scratchFolder } from "@/testing/make-video";
import type { Rules } from "@/testing/route-rule";
import { servedFile } from "@/testing/served-file";
import { claim, handIn, send } from "@/testing/study";
import { writeTelltaleVideos } from "@/testing/telltale-videos";
import { newVideoStudy, noMatch } from "@/testing/video-study";
import { listRoutes, type Route } from "./routes";

const AREAS = import.meta.glob<Rules>("@/testing/route-rules/*.ts", { eager: true, import: "rules" });
const RULES: Rules = Object.assign({}, ...Object.values(AREAS));

const folder = scratchFolder();
const { files, foundIn } = writeTelltaleVideos(folder);
const nameOf = ({ method, path }: Route) => `${method} ${path.replace("/api/v1", "")}`;
const routes = (await listRoutes()).filter(({ path }) => !path.endsWith("openapi.json"));
const ratersRoutes = routes.filter((route) => ["annotator", "holder"].includes(RULES[nameOf(route)].from));
let study: Awaited<ReturnType<typeof newVideoStudy>>;

beforeAll(async () => {
  study = await newVideoStudy();
  const { projectId } = study;
  await db().project.update({ where: { id: projectId }, data: { workflow: { annotators: 2 } } });
  const report = await importStudyFolder(OPERATOR, projectId, await localFiles(folder), { link: true });
  expect(report.items.added).toBe(2);
  for (const { id } of await db().item.findMany({ where: { projectId } }))
    await convertItem(id, new AbortController().signal);
  await openWithoutDrafts(OPERATOR, projectId);
});

/** Calls routes with this person's own ids. Returns each one's status, and what its headers and body give away. */
async function callAll(person: Actor, assignment: AssignmentView, some: Route[]) {
  const episodeId = assignment.answers.annotations[0].id;
  const known: Record<string, string> = {
    projectId: study.projectId,
    itemId: assignment.clip.id,
    assignmentId: assignment.id,
  };
  const token = await encode({ token: { sub: await startSession(person.id) }, secret: config.secret });
  const headers = { host: "undertone.test", cookie: `next-auth.session-token=${token}` };
  const query = `episodeId=${episodeId}&field=emotion_match&item=${assignment.clip.id}`;
  const edits = [
    { type: "addEpisode", episodeId: randomUUID() },
    { type: "submit", basedOn: [randomUUID()] },
  ].map((change) => ({ id: randomUUID(), change }));

  const statuses: Record<string, number> = {};
  const told: Record<string, string[]> = {};
  for (const route of some) {
    const { method, path, endpoint } = route;
    const names = Array.from(path.matchAll(/{(\w+)}/g), ([, name]) => name);
    const params = Object.fromEntries(names.map((name) => [name, known[name] ?? randomUUID()]));
    const body = method === "GET" ? undefined : JSON.stringify({ edits });
    const request = new NextRequest(`http://undertone.test${path}?${query}`, { method, headers, body });
    const response = await endpoint(request, { params: Promise.resolve(params) });
    const text = [...response.headers].join() + Buffer.from(await response.arrayBuffer()).toString("latin1");
    // These raters answer "no match", so that either word could only be the prompt's.
    const found = [...foundIn(text), ...(text.match(/\bweak\b|\bstrong\b/i) ?? [])];
    statuses[nameOf(route)] = response.status;
    if (found.length > 0) told[nameOf(route)] = found;
  }
  return { statuses, told };
}

test("the search finds what a video's file and a lead's routes tell", async () => {
  expect(foundIn(fs.readFileSync(files[0], "latin1"))).toEqual(["prompt", "generator", "encoder"]);
  expect(await db().track.count({ where: { item: { projectId: study.projectId } } })).toBe(2);
  const listing = routes.filter((route) => nameOf(route) === "GET /projects/{projectId}/study/items");
  const { told } = await callAll(study.lead, await claim(study.lead, study.projectId), listing);
  expect(Object.values(told).flat()).toEqual(expect.arrayContaining(["generator", "template", "intensity"]));
});

test("no route tells a rater what is concealed, whether a video is begun, submitted or skipped", async () => {
  const { rater, projectId } = study;
  const first = await claim(rater, projectId);
  const begun = await callAll(rater, first, routes);
  expect(begun.told).toEqual({});
  const misasked = ratersRoutes.filter(
    (route) => route.method === "GET" && begun.statuses[nameOf(route)] === 400,
  );
  expect(misasked.map(nameOf)).toEqual([]);
  expect(begun.statuses).toMatchObject({
    "GET /assignments/{assignmentId}": 200,
    "GET /assignments/{assignmentId}/history": 200,
    "GET /items/{itemId}/outline": 200,
    "GET /items/{itemId}/poster": 200,
    "GET /items/{itemId}/video": 200,
    "GET /projects/{projectId}/my-work": 200,
    "POST /assignments/{assignmentId}/edits": 200,
    "POST /projects/{projectId}/reservation": 200,
  });

  expect(await handIn(rater, first, ...noMatch(first))).toEqual({ status: "applied" });
  const submitted = await callAll(rater, first, ratersRoutes);
  expect(submitted).toMatchObject({ statuses: { "POST /items/{itemId}/revision": 200 } });
  expect(submitted.told).toEqual({});

  const second = await claim(rater, projectId);
  await send(rater, second, { type: "skip", reason: "Unsure" });
  expect((await callAll(rater, second, ratersRoutes)).told).toEqual({});
});

test("a lead who rates is told no more, even on being refused the item's page", async () => {
  const { lead, projectId } = study;
  const assignment = await claim(lead, projectId);
  const watching = routes.filter((route) => nameOf(route) === "GET /items/{itemId}");
  expect((await callAll(lead, assignment, [...ratersRoutes, ...watching])).told).toEqual({});
  await expect(noteSighting(assignment.clip.id, lead.id)).rejects.toThrow(/^"Video [\dA-F]{6}" is yours/);
});

test("the copy that raters get keeps the picture's size, the length and the sound", async () => {
  const { clip } = await claim(study.lead, study.projectId);
  expect(await probeVideo(await servedFile(playableVideo(study.lead, clip.id)))).toMatchObject({
    width: 160,
    height: 90,
    hasAudio: true,
    duration: expect.closeTo(2, 1),
  });
});

test("a linked video that has gone is not named in the error", async () => {
  const assignment = await claim(study.lead, study.projectId);
  for (const file of files) fs.rmSync(file);
  fs.rmSync(path.join(config.mediaFolder, "derived"), { recursive: true });
  const { statuses, told } = await callAll(study.lead, assignment, ratersRoutes);
  expect(statuses).toMatchObject({ "GET /items/{itemId}/video": 409, "GET /items/{itemId}/poster": 409 });
  expect(told).toEqual({});
});
