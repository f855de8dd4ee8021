import type { Project } from "@/lib/platform/database/generated/client";
import type { Estimate } from "@/lib/stats/bootstrap";
import { sharedItems } from "../agreement/comparisons";
import { figuresOf } from "../agreement/field-figures";
import { takingTurns } from "../agreement/give-way";
import { questionsOf } from "../agreement/questions";
import { compare, type Study } from "../agreement/study";
import { asOpinions, type Opinion } from "../opinions";
import { protocolOf } from "../projects";
import { type ItemRow, submissionsOn } from "./item-rows";

export type Figure = Pick<Estimate, "value" | "interval">;

/** One field's agreement as a release states it. */
export interface AgreementRecord extends Figure {
  field: string;
  label: string;
  /** Whose answers were compared. */
  answers: "all" | "blind";
  measure: string;
  n: number;
  cohen_kappa: Figure | null;
  raw_agreement: Figure | null;
}

/** Nothing where only one person has answered. */
export function sharedOpinions(project: Project, item: ItemRow): Opinion[] {
  const opinions = asOpinions(project, submissionsOn(item), item.episodes);
  return opinions.length < 2 ? [] : opinions;
}

function figure({ value, interval }: Estimate): Figure {
  return { value, interval };
}

async function recordsOf(study: Study, pairing?: "blind"): Promise<AgreementRecord[]> {
  const records: AgreementRecord[] = [];
  for (const question of study.questions.filter(({ shownToBlind }) => !pairing || !shownToBlind)) {
    const comparisons = await compare(study, question, pairing);
    const { key, label, measure, n, estimate, labels } = await figuresOf(study, question, comparisons);
    if (n === 0) continue;
    records.push({
      field: key,
      label,
      answers: pairing ?? "all",
      measure,
      n,
      ...figure(estimate),
      cohen_kappa: labels && figure(labels.kappa),
      raw_agreement: labels && figure(labels.raw),
    });
  }
  return records;
}

/** Only figures that anyone can work out again from the released annotations, so none by a judging model. */
export async function releasedAgreement(
  project: Project,
  opinions: readonly Opinion[],
): Promise<AgreementRecord[]> {
  const { protocol, settings } = protocolOf(project);
  const study = {
    questions: questionsOf(protocol.form(settings)),
    items: sharedItems(opinions),
    judge: undefined,
    giveWay: takingTurns(),
  };
  return [...(await recordsOf(study)), ...(await recordsOf(study, "blind"))];
}
