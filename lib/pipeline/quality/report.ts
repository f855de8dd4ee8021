import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Cause } from "@/lib/platform/database/generated/client";
import { type Field, fieldsOf } from "@/lib/protocols/field";
import { isProse } from "@/lib/protocols/prose";
import { readPoint } from "@/lib/protocols/review/points";
import { groupBy } from "@/lib/stats/groups";
import { type Actor, authorize } from "@/lib/team/access";
import { mapInTurns, takingTurns } from "../agreement/give-way";
import { protocolOf } from "../projects";
import { type DraftChanges, draftChanges } from "./draft-changes";
import { FEWEST_CLIPS, type Pull, pullOnField, pullOnKeeping } from "./draft-pull";
import { type Drafter, type LoadedWork, loadWork } from "./load-work";
import { type PersonFigures, personFigures } from "./per-person";
import { type ProgressDay, progressOf } from "./progress";
import { type Rate, rateOf, type Work } from "./work";

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const qualityQuerySchema = z.object({
  timeZone: z.string().refine(isTimeZone, "Use a time zone such as UTC or Europe/Berlin.").default("UTC"),
});

export interface PersonRow extends PersonFigures {
  id: string;
  name: string;
  checksCaught: Rate;
  practiceCaught: Rate;
}

export interface FieldPull extends Pull {
  key: string;
  measure: "match" | "word_overlap";
}

export interface CauseCount {
  /** Null for a dispute over a whole episode or item. */
  field: string | null;
  cause: Cause;
  count: number;
}

export interface QualityReport {
  /** The fields' labels, by key. */
  labels: Record<string, string>;
  /** `fewestClips` of each group are needed for an interval. */
  pull: { keeping: Pull; fields: FieldPull[]; fewestClips: number };
  changes: DraftChanges;
  changesByDrafter: (Drafter & DraftChanges)[];
  people: PersonRow[];
  causes: CauseCount[];
  progress: ProgressDay[];
}

async function pullsOn(fields: readonly Field[], works: readonly Work[]): Promise<FieldPull[]> {
  const pulls: FieldPull[] = [];
  for (const field of fields) {
    const measure = isProse(field) ? "word_overlap" : "match";
    pulls.push({ key: field.key, measure, ...(await pullOnField(field, works)) });
  }
  return pulls;
}

function changesByDrafter(
  fields: readonly Field[],
  works: readonly LoadedWork[],
): QualityReport["changesByDrafter"] {
  const assisted = works.filter(({ blind }) => !blind);
  return [...groupBy(assisted, ({ drafter }) => JSON.stringify(drafter)).values()].flatMap((some) => {
    const drafter = some[0].drafter;
    return drafter ? [{ ...drafter, ...draftChanges(fields, some) }] : [];
  });
}

/** Everyone with work or a check to their name, whether or not they are still in the project. */
async function peopleOf(
  projectId: string,
  fields: readonly Field[],
  works: readonly Work[],
): Promise<PersonRow[]> {
  const checks = await db().assignment.findMany({
    where: { item: { projectId }, caught: { not: null } },
    select: { userId: true, kind: true, caught: true },
  });
  const worksOf = groupBy(works, ({ userId }) => userId);
  const checksOf = groupBy(checks, ({ userId }) => userId);
  const users = await db().user.findMany({
    where: { id: { in: [...worksOf.keys(), ...checksOf.keys()] } },
    select: { id: true, name: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  return mapInTurns(users, takingTurns(), (user) => {
    const caughtIn = (kind: "check" | "practice"): Rate =>
      rateOf(
        checksOf.get(user.id)?.filter((check) => check.kind === kind) ?? [],
        ({ caught }) => caught === true,
      );
    return {
      ...user,
      ...personFigures(fields, worksOf.get(user.id) ?? []),
      checksCaught: caughtIn("check"),
      practiceCaught: caughtIn("practice"),
    };
  });
}

/** The commonest first. */
async function causesIn(projectId: string): Promise<CauseCount[]> {
  const rulings = await db().ruling.findMany({
    where: { review: { projectId }, cause: { not: null } },
    select: { point: true, cause: true },
    orderBy: [{ point: "asc" }, { reviewId: "asc" }],
  });
  const counts = new Map<string, CauseCount>();
  for (const { point, cause } of rulings) {
    if (!cause) continue;
    const field = readPoint(point).field ?? null;
    const key = JSON.stringify([field, cause]);
    counts.set(key, { field, cause, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}

/** An episode counts once, from when someone first kept it and from when it was first verified. */
async function progressIn(
  projectId: string,
  works: readonly LoadedWork[],
  timeZone: string,
): Promise<ProgressDay[]> {
  const firstKept = new Map<string, Date>();
  for (const { answers, submittedAt } of works.toSorted((a, b) => +b.submittedAt - +a.submittedAt)) {
    for (const { episodeId, isKept } of answers) if (isKept) firstKept.set(episodeId, submittedAt);
  }
  const verified = await db().resolution.findMany({
    where: { number: 1, episode: { projectId, resolutionId: { not: null } } },
    select: { createdAt: true },
  });
  return progressOf(
    { annotated: [...firstKept.values()], verified: verified.map(({ createdAt }) => createdAt) },
    timeZone,
  );
}

export async function getQualityReport(
  actor: Actor,
  projectId: string,
  { timeZone }: z.infer<typeof qualityQuerySchema>,
): Promise<QualityReport> {
  const { protocol, settings } = protocolOf((await authorize(actor, projectId, "seeReports")).project);
  const form = protocol.form(settings);
  const fields = fieldsOf(form);
  // Blind people are shown the opening stage, which says whose episode it is, and when.
  const hiddenFields = fieldsOf(form.slice(1));
  const works = await loadWork(projectId);
  return {
    labels: Object.fromEntries(fields.map(({ key, label }) => [key, label])),
    pull: {
      keeping: await pullOnKeeping(works),
      fields: await pullsOn(hiddenFields, works),
      fewestClips: FEWEST_CLIPS,
    },
    changes: draftChanges(fields, works),
    changesByDrafter: changesByDrafter(fields, works),
    people: await peopleOf(projectId, fields, works),
    causes: await causesIn(projectId),
    progress: await progressIn(projectId, works, timeZone),
  };
}
