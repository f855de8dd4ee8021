import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Likeness } from "@/lib/platform/database/generated/client";
import type { Field, FieldValue, Person } from "@/lib/protocols/field";
import { isProse } from "@/lib/protocols/prose";
import { type Actor, authorize } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { noteSighting, owedBy } from "../sightings";
import { type Meeting, meetingsIn } from "./comparisons";
import { namesOf } from "./field-detail";
import { mapInTurns } from "./give-way";
import { textPairOf } from "./judgements";
import { isLabelField, mainLabel } from "./labels";
import { overlapOf } from "./overlap";
import { compare, filterSchema, loadStudy, requireQuestion, type Study } from "./study";

const PAGE_SIZE = 20;
const JUDGED: Readonly<Record<Likeness, number>> = { different: 0, overlapping: 0.5, same: 1 };

export const casesQuerySchema = filterSchema.extend({
  /** The labels of a cell of the confusion matrix, in either order. */
  row: z.string().optional(),
  column: z.string().optional(),
  from: z.coerce.number().int().min(0).default(0),
});

/** Two people's answers on one chain or clip. */
export interface Case {
  itemId: string;
  episodeId: string | null;
  clip: string;
  /** Whose chain it is, and when. */
  chain: { person?: string; start?: number };
  answers: { name: string; blind: boolean; value: FieldValue; roster: readonly Person[] }[];
  likeness: Likeness | null;
}

export interface CasePage {
  cases: Case[];
  total: number;
  /** Left out, because the reader's own answers on those clips are still to come. */
  withheld: number;
  next: number | null;
}

function isInCell({ answers }: Meeting, row: string | undefined, column: string | undefined): boolean {
  const [a, b] = answers.map(({ value }) => mainLabel(value));
  const fits = (first?: string, second?: string): boolean =>
    (row ?? first) === first && (column ?? second) === second;
  return fits(a, b) || fits(b, a);
}

async function leastAlikeFirst(
  { judge, giveWay }: Study,
  field: Field,
  meetings: Meeting[],
): Promise<(Meeting & Pick<Case, "likeness">)[]> {
  const weighed = await mapInTurns(meetings, giveWay, (meeting) => {
    const likeness = (isProse(field) ? judge?.ratings.get(textPairOf(field, meeting).hash) : null) ?? null;
    const overlap = overlapOf(field, meeting);
    return { ...meeting, likeness, overlap, alike: likeness ? JUDGED[likeness] : overlap };
  });
  return weighed.sort((a, b) => a.alike - b.alike || a.overlap - b.overlap);
}

/** The answers behind a field's figures, or behind one cell of its confusion matrix. */
export async function listCases(
  actor: Actor,
  projectId: string,
  key: string,
  { row, column, from, ...filter }: z.infer<typeof casesQuerySchema>,
): Promise<CasePage> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const study = await loadStudy(project, filter);
  const question = requireQuestion(study, key);
  const all = meetingsIn((await compare(study, question, filter.pairing)).flat());
  const wanted = isLabelField(question.field) ? all.filter((meeting) => isInCell(meeting, row, column)) : all;

  const owed = await db().item.findMany({ where: { projectId, ...owedBy(actor.id) }, select: { id: true } });
  const owedIds = new Set(owed.map(({ id }) => id));
  const open = wanted.filter(({ itemId }) => !owedIds.has(itemId));
  const page = (await leastAlikeFirst(study, question.field, open)).slice(from, from + PAGE_SIZE);
  const itemIds = [...new Set(page.map(({ itemId }) => itemId))];
  for (const itemId of itemIds) await noteSighting(itemId, actor.id);

  const clips = await db().item.findMany({ where: { id: { in: itemIds } }, select: { id: true, key: true } });
  const names = await namesOf(page.flatMap(({ answers }) => answers.map(({ opinion }) => opinion.userId)));
  const { protocol, settings } = protocolOf(project);

  function chainOf({ episodeId, answers }: Meeting): Case["chain"] {
    const summaries = answers.map(({ opinion: { answers: given } }) => {
      const values = given.episodes.find(({ id }) => id === episodeId)?.values ?? {};
      return protocol.summarize(values, { settings, roster: given.roster });
    });
    const { person, span } = summaries.find((summary) => summary.person) ?? {};
    return { person, start: span?.start };
  }

  return {
    cases: page.map((meeting) => ({
      itemId: meeting.itemId,
      episodeId: meeting.episodeId,
      clip: clips.find(({ id }) => id === meeting.itemId)?.key ?? "",
      chain: chainOf(meeting),
      likeness: meeting.likeness,
      answers: meeting.answers.map(({ opinion: { userId, blind, answers }, value }) => ({
        name: names.get(userId) ?? "",
        blind,
        value,
        roster: answers.roster,
      })),
    })),
    total: open.length,
    withheld: wanted.length - open.length,
    next: from + PAGE_SIZE < open.length ? from + PAGE_SIZE : null,
  };
}
