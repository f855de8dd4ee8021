import { randomUUID } from "node:crypto";
import { encode } from "next-auth/jwt";
import { NextRequest } from "next/server";
import { expect, test } from "vitest";
import { assignClips } from "@/lib/pipeline/assignment/assign";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import type { Actor } from "@/lib/team/access";
import { startSession } from "@/lib/team/sessions";
import { FULL_CHAIN } from "@/testing/chains";
import { claim, newStudy, pairsOf, personIn, verifyNext } from "@/testing/study";
import { listRoutes } from "./routes";

const MARK = "hidden-from-the-blind";
const LABELS = {
  coarse_category: ["Embarrassment"],
  polarity: "Mixed",
  intensity: "Medium",
  source_affect_state: "Embarrassment",
};

function marked(field: string, value: unknown) {
  if (field === "anchor") return { ...(value as object), text: `${MARK} anchor` };
  if (typeof value === "object" && value && "text" in value) return { ...value, text: `${MARK} ${field}` };
  return typeof value === "string" && /[ .]/.test(value) && !value.startsWith("[")
    ? `${MARK} ${field}`
    : value;
}

const DRAFT = {
  ...Object.fromEntries(Object.entries(FULL_CHAIN).map(([field, value]) => [field, marked(field, value)])),
  ...LABELS,
};
const HIDDEN = new RegExp(
  [MARK, "Embarrassment", "Mixed", "Medium", "utterance", FULL_CHAIN.tactic_type].join("|"),
);

/** Calls every route with this person's own ids, and with each field wherever one can be named. Returns those that tell. */
async function routesThatTell(person: Actor, projectId: string): Promise<string[]> {
  const assignment = await claim(person, projectId);
  const episodeId = assignment.answers.annotations[0].id;
  const [pair] = await pairsOf(projectId);
  const known: Record<string, string> = {
    projectId,
    itemId: assignment.clip.id,
    assignmentId: assignment.id,
    pairId: pair.id,
  };
  const params = (path: string) =>
    Object.fromEntries(
      Array.from(path.matchAll(/{(\w+)}/g), ([, name]) => [name, known[name] ?? randomUUID()]),
    );
  const token = await encode({ token: { sub: await startSession(person.id) }, secret: config.secret });
  const headers = { host: "undertone.test", cookie: `next-auth.session-token=${token}` };
  const guess = (field: string) => ({
    type: "verdict",
    episodeId,
    field,
    basedOn: null,
    verdict: { kind: "accepted" },
  });

  const telling = new Set<string>();
  for (const { method, path, endpoint } of await listRoutes()) {
    if (path.endsWith("openapi.json")) continue;
    const namesField = /history|edits/.test(path);
    for (const field of namesField ? Object.keys(DRAFT).filter((key) => key !== "subject") : ["event"]) {
      for (const item of ["", `&item=${assignment.clip.id}`]) {
        const body = {
          hash: pair.hash,
          state: "pending",
          edits: [{ id: randomUUID(), change: guess(field) }],
        };
        const request = new NextRequest(
          `http://undertone.test${path}?episodeId=${episodeId}&field=${field}${item}`,
          {
            method,
            headers,
            body: method === "GET" ? undefined : JSON.stringify(body),
          },
        );
        const response = await endpoint(request, { params: Promise.resolve(params(path)) });
        if (HIDDEN.test(await response.text())) telling.add(`${method} ${path}`);
      }
    }
  }
  return Array.from(telling);
}

test("no response to a blind annotator holds a hidden value of the draft, even where the clip is verified", async () => {
  const { projectId, itemIds, lead, annotator } = await newStudy({ a: [DRAFT] });
  const step = { id: "n1", construct: "State", premises: ["o1"], inference: MARK, fields: ["intensity"] };
  await db().draft.updateMany({ data: { reasoning: { appraisals: [], conclusions: [step], flags: [] } } });
  await db().draftRun.updateMany({
    data: { observations: [{ id: "o1", start: 0, end: 9, people: [], text: MARK }] },
  });
  await verifyNext(lead, projectId);
  const assisted = await personIn(projectId, "annotator");
  await assignClips(lead, projectId, { itemIds, userId: annotator.id, measureOnly: true, blind: true });
  await assignClips(lead, projectId, { itemIds, userId: assisted.id, measureOnly: true, blind: false });

  const { start, end } = FULL_CHAIN.anchor as { start: number; end: number };
  const { answers } = await claim(annotator, projectId);
  expect(answers.annotations[0].draft).toEqual({ subject: FULL_CHAIN.subject, anchor: { start, end } });
  expect(await routesThatTell(annotator, projectId)).toEqual([]);
  expect(await routesThatTell(assisted, projectId)).toEqual(
    expect.arrayContaining([
      "GET /api/v1/assignments/{assignmentId}",
      "GET /api/v1/assignments/{assignmentId}/history",
    ]),
  );
});
