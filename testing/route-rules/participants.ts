import { randomUUID } from "node:crypto";
import { db } from "@/lib/platform/database/client";
import { joined, newLink, newTextStudy } from "../participants";
import type { Params, Rule, Rules } from "../route-rule";

let elsewhere: Promise<Params> | undefined;

/** A link with a participant, in a text study of its own. */
function studyLink(): Promise<Params> {
  return (elsewhere ??= (async () => {
    const link = await newLink((await newTextStudy()).projectId);
    return { token: link.token, participationId: (await joined(link)).id };
  })());
}

async function ownLink({ projectId }: Params): Promise<Params> {
  const { token } = await studyLink();
  const link = await db().studyLink.findUniqueOrThrow({ where: { token } });
  const id = randomUUID();
  const consents = { create: { version: 1, text: "I agree." } };
  await db().studyLink.create({ data: { ...link, id, token: id, projectId, consents } });
  return { linkId: id };
}

const theirs = (body?: object): Rule => ({ from: "participant", body, fresh: studyLink });

export const rules: Rules = {
  "GET /projects/{projectId}/study-links": { from: "lead" },
  "POST /projects/{projectId}/study-links": {
    from: "lead",
    body: { name: "Pilot", role: "observer", consent: "I agree." },
  },
  "PATCH /projects/{projectId}/study-links/{linkId}": {
    from: "lead",
    body: { state: "paused" },
    fresh: ownLink,
  },
  "GET /projects/{projectId}/participants": { from: "lead" },
  "GET /projects/{projectId}/participants/payments": { from: "lead" },
  "POST /projects/{projectId}/erasures": { from: "lead", body: { who: "anyone" } },
  "POST /projects/{projectId}/erasures/preview": { from: "lead", body: { who: "anyone" } },
  "POST /study-links/{token}/arrival": { from: "signed out", fresh: studyLink },
  "POST /study-links/{token}/consent": { from: "signed out", body: { version: 1 }, fresh: studyLink },
  "DELETE /participations/{participationId}": theirs(),
  "POST /participations/{participationId}/step": theirs(),
  "PUT /participations/{participationId}/draft": theirs({ text: "Once" }),
  "PUT /participations/{participationId}/text": theirs({ text: "Once upon a time" }),
  "POST /participations/{participationId}/questions": theirs(),
  "PUT /participations/{participationId}/profile": theirs(),
};
