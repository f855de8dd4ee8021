import { db } from "@/lib/platform/database/client";
import type { Field, Option } from "@/lib/protocols/field";
import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { groupBy } from "@/lib/stats/groups";
import { rawAgreement } from "@/lib/stats/raw-agreement";
import { type Actor, authorize } from "@/lib/team/access";
import { type Comparison, countThings, meetingsIn, type Pairing, PAIRINGS } from "./comparisons";
import { type FieldAgreement, figuresOf, mainEstimate } from "./field-figures";
import { confusionOf, isLabelField, kappaOf, mainLabels } from "./labels";
import { type AgreementFilter, compare, loadStudy, requireQuestion, type Study } from "./study";

export interface PairAgreement {
  people: { id: string; name: string }[];
  n: number;
  /** Cohen's κ for labels; otherwise the field's own measure. */
  estimate: Estimate;
  raw: Estimate | null;
}

export interface FieldDetail {
  field: Field;
  figures: FieldAgreement;
  /** The field's measure under each pairing, whichever was asked for. */
  pairings: (Pick<FieldAgreement, "estimate" | "n" | "labels" | "judge"> & { pairing: Pairing })[];
  /** Those who agree least come first. */
  pairs: PairAgreement[];
  /** Pairs of answers by their two labels, for the labels that were used. It is symmetric. */
  confusion: { labels: Option[]; counts: number[][] } | null;
}

export async function namesOf(userIds: readonly string[]): Promise<Map<string, string>> {
  const where = { id: { in: [...new Set(userIds)] } };
  const users = await db().user.findMany({ where, select: { id: true, name: true } });
  return new Map(users.map(({ id, name }) => [id, name]));
}

function peopleIn({ answers }: Comparison): string[] {
  return answers.map(({ opinion }) => opinion.userId);
}

async function pairAgreements(study: Study, field: Field, all: Comparison[][]): Promise<PairAgreement[]> {
  const meetings = meetingsIn(all.flat());
  const names = await namesOf(meetings.flatMap(peopleIn));
  const pairs: PairAgreement[] = [];
  for (const shared of groupBy(meetings, (meeting) => peopleIn(meeting).join()).values()) {
    const items = [...groupBy(shared, ({ itemId }) => itemId).values()];
    const people = peopleIn(shared[0]).map((id) => ({ id, name: names.get(id) ?? "" }));
    if (isLabelField(field)) {
      const estimate = await estimateInTurns(kappaOf(field, items), study.giveWay);
      const raw = await estimateInTurns(rawAgreement(mainLabels(items)), study.giveWay);
      pairs.push({ people, n: shared.length, estimate, raw });
    } else {
      pairs.push({ people, n: shared.length, estimate: await mainEstimate(study, field, items), raw: null });
    }
  }
  // Undefined means that they never differed.
  return pairs.sort((a, b) => (a.estimate.value ?? 1) - (b.estimate.value ?? 1) || b.n - a.n);
}

function usedConfusion(field: Field, items: Comparison[][]): FieldDetail["confusion"] {
  if (!isLabelField(field) || countThings(items) === 0) return null;
  const counts = confusionOf(field, items);
  const used = <T>(list: readonly T[]): T[] => list.filter((_, at) => counts[at]?.some((count) => count > 0));
  return { labels: used(field.options), counts: used(counts).map(used) };
}

export async function getFieldDetail(
  actor: Actor,
  projectId: string,
  key: string,
  filter: AgreementFilter = {},
): Promise<FieldDetail> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const study = await loadStudy(project, filter);
  const question = requireQuestion(study, key);
  const items = await compare(study, question, filter.pairing);

  const pairings: FieldDetail["pairings"] = [];
  for (const pairing of PAIRINGS) {
    const { estimate, n, labels, judge } = await figuresOf(
      study,
      question,
      await compare(study, question, pairing),
    );
    pairings.push({ pairing, estimate, n, labels, judge });
  }
  return {
    field: question.field,
    figures: await figuresOf(study, question, items),
    pairings,
    pairs: await pairAgreements(study, question.field, items),
    confusion: usedConfusion(question.field, items),
  };
}
