import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { type Actor, authorize } from "@/lib/team/access";
import { groupsUnder, type Pairing } from "./comparisons";
import { type FieldAgreement, figuresOf } from "./field-figures";
import { isLabelField } from "./labels";
import { type AgreementFilter, compare, filterSchema, loadStudy, type Study } from "./study";

export type { FieldAgreement };

export const agreementQuerySchema = filterSchema.extend({
  /** Leaves out the fields that have no α, which take the longest. */
  only: z.literal("labels").optional(),
});

export interface Agreement {
  /** How many clips, and whose answers, the figures rest on. */
  clips: number;
  people: number;
  /** How many clips have two answers of each pairing, whichever was asked for. */
  pairings: Record<Pairing, number>;
  fields: FieldAgreement[];
}

export interface AgreementReport extends Agreement {
  /** What the filters can choose from. */
  pilotClips: number;
  guidelinesVersions: number;
}

function compared({ items }: Study, pairing: Pairing | undefined): string[][] {
  const people = items.map((item) => groupsUnder(pairing, item, ({ blind }) => blind).flat());
  return people.filter((item) => item.length > 0).map((item) => item.map(({ userId }) => userId));
}

/** Every field's figures, from answers as they stood before review. No role check: callers authorize. */
export async function measureAgreement(
  projectId: string,
  { only, ...filter }: AgreementFilter & { only?: "labels" } = {},
): Promise<Agreement> {
  const study = await loadStudy(await db().project.findUniqueOrThrow({ where: { id: projectId } }), filter);
  const fields: FieldAgreement[] = [];
  for (const question of study.questions) {
    if (only && !isLabelField(question.field)) continue;
    fields.push(await figuresOf(study, question, await compare(study, question, filter.pairing)));
  }
  const items = compared(study, filter.pairing);
  const count = (pairing: Pairing): number => compared(study, pairing).length;
  return {
    clips: items.length,
    people: new Set(items.flat()).size,
    pairings: { assisted: count("assisted"), blind: count("blind"), mixed: count("mixed") },
    fields,
  };
}

export async function getAgreement(
  actor: Actor,
  projectId: string,
  query: z.infer<typeof agreementQuerySchema> = {},
): Promise<AgreementReport> {
  await authorize(actor, projectId, "seeReports");
  return {
    ...(await measureAgreement(projectId, query)),
    pilotClips: await db().item.count({ where: { projectId, isPilot: true } }),
    guidelinesVersions: await db().guidelines.count({ where: { projectId } }),
  };
}
