import { isDeepStrictEqual } from "node:util";
import { protocolOf } from "@/lib/pipeline/projects";
import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Person, Values } from "@/lib/protocols/field";
import type { Ledger } from "../ledger";

/** The provider never fails, so a job has no reason to end otherwise than finished. */
async function unfinishedJobs(): Promise<string[]> {
  const isOpen = { state: { in: ["waiting" as const, "failed" as const] } };
  const runs = await db().run.findMany({
    where: { OR: [{ state: { not: "finished" } }, { steps: { some: isOpen } }] },
    include: { steps: { where: isOpen } },
  });
  return runs.map(({ id, kind, state, failure, steps }) =>
    `The ${kind} job ${id} is ${state}, with ${steps.length} steps undone. ${failure ?? steps[0]?.message ?? ""}`.trim(),
  );
}

async function strandedClips(): Promise<string[]> {
  const unplayable = await db().item.findMany({ where: { state: { not: "ready" } } });
  const unweighed = await db().item.findMany({
    where: {
      verification: 0,
      slots: { some: {}, every: { freeAt: null } },
      reviews: { none: { isOpen: true } },
    },
  });
  return [
    ...unplayable.map(({ key, state, failure }) => `"${key}" is ${state}. ${failure ?? ""}`.trim()),
    ...unweighed.map(({ key }) => `"${key}" has all its answers, but is neither verified nor in review.`),
  ];
}

async function chainsWithoutPairs(): Promise<string[]> {
  const episodes = await db().episode.findMany({
    include: {
      project: true,
      resolution: { include: { roster: true } },
      pairs: { where: { state: { not: "outdated" } }, select: { key: true } },
    },
  });
  return episodes.flatMap(({ key, project, resolution, pairs }) => {
    const { protocol, settings } = protocolOf(project);
    const roster = fromJson<Person[]>(resolution?.roster.people ?? []);
    const due = resolution ? protocol.pairs(fromJson<Values>(resolution.values), { settings, roster }) : [];
    const [expected, stored] = [due, pairs].map((list) => list.map((pair) => pair.key).sort());
    return isDeepStrictEqual(expected, stored)
      ? []
      : `The chain "${key}" does not have the pairs that it yields.`;
  });
}

/** What should have gone on by itself and has not. */
export async function findStuck({ edits }: Ledger): Promise<string[]> {
  const unanswered = [...edits.values()].filter(({ outcomes }) => outcomes.length === 0);
  return [
    ...unanswered.map(({ edit }) => `The edit ${edit.id} was never acknowledged.`),
    ...(await unfinishedJobs()),
    ...(await strandedClips()),
    ...(await chainsWithoutPairs()),
  ];
}
