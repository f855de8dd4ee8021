import { writeCsv } from "@/lib/formats/csv";
import { db, type Prisma } from "@/lib/platform/database/client";
import type { ParticipantRole } from "@/lib/platform/database/generated/client";
import { type Actor, authorize } from "@/lib/team/access";

export type Stage = "writing" | "rating" | "profile" | "finished";

/** One participation, as a lead sees it. */
export interface RollEntry {
  id: string;
  linkId: string;
  linkName: string;
  role: ParticipantRole;
  isTrial: boolean;
  reference: string;
  /** Their id in exports. */
  rater: string;
  prolificId: string | null;
  prolificStudyId: string | null;
  prolificSessionId: string | null;
  stage: Stage;
  done: number;
  total: number;
  flags: string[];
  consentVersion: number;
  consentedAt: string;
  finishedAt: string | null;
  /** From consent to the code, breaks included. */
  minutes: number | null;
  completionCode: string | null;
  /** What they wrote. Its text is given while it waits for a lead to offer it to observers. */
  item: { id: string; heldText: string | null } | null;
}

const LISTED = {
  omit: { draft: true, typing: true, questions: true },
  include: {
    link: { select: { name: true, itemsEach: true } },
    item: { select: { id: true, text: true, openedAt: true } },
    user: {
      select: {
        raters: { select: { key: true } },
        assignments: { select: { kind: true, state: true, flags: true } },
      },
    },
  },
} satisfies Prisma.ParticipationDefaultArgs;

type Row = Prisma.ParticipationGetPayload<typeof LISTED>;

function stageOf({ role, itemId, ratedAt, finishedAt }: Row): Stage {
  if (finishedAt) return "finished";
  if (ratedAt) return "profile";
  return role === "author" && itemId === null ? "writing" : "rating";
}

function entryOf(row: Row): RollEntry {
  const { id, linkId, link, role, isTrial, reference, user, item, consentedAt, finishedAt } = row;
  const work = user.assignments.filter(({ kind }) => (kind === "own") === (role === "author"));
  const done = row.lostRecords + work.filter(({ state }) => state === "submitted").length;
  return {
    id,
    linkId,
    linkName: link.name,
    role,
    isTrial,
    reference,
    rater: user.raters[0]?.key ?? "",
    prolificId: row.prolificId,
    prolificStudyId: row.prolificStudyId,
    prolificSessionId: row.prolificSessionId,
    stage: stageOf(row),
    done,
    total: role === "author" ? 1 : link.itemsEach,
    flags: [...new Set(work.flatMap(({ flags }) => flags))].sort(),
    consentVersion: row.consentVersion,
    consentedAt: consentedAt.toISOString(),
    finishedAt: finishedAt?.toISOString() ?? null,
    minutes: finishedAt && Math.round((finishedAt.getTime() - consentedAt.getTime()) / 6000) / 10,
    completionCode: row.completionCode,
    item: item && {
      id: item.id,
      heldText: done > 0 && item.openedAt === null && !isTrial ? item.text : null,
    },
  };
}

/** The newest first. */
export async function listParticipants(
  actor: Actor,
  projectId: string,
  linkId?: string,
): Promise<RollEntry[]> {
  await authorize(actor, projectId, "manage");
  const rows = await db().participation.findMany({
    ...LISTED,
    where: { link: { projectId, id: linkId } },
    orderBy: [{ consentedAt: "desc" }, { id: "asc" }],
  });
  return rows.map(entryOf);
}

/** No rater id is among them, so that the file does not tie a Prolific id to anything in an export. */
const PAYMENT_COLUMNS = {
  prolific_pid: "prolificId",
  study_id: "prolificStudyId",
  session_id: "prolificSessionId",
  reference: "reference",
  link: "linkName",
  role: "role",
  stage: "stage",
  records_done: "done",
  records_asked: "total",
  completion_code: "completionCode",
  consent_version: "consentVersion",
  consented_at: "consentedAt",
  finished_at: "finishedAt",
  minutes: "minutes",
} as const satisfies Record<string, keyof RollEntry>;

/** For paying participants: the oldest first, without trials. */
export function paymentCsv(roll: readonly RollEntry[]): string {
  const rows = roll
    .filter(({ isTrial }) => !isTrial)
    .reverse()
    .map((entry) => [...Object.values(PAYMENT_COLUMNS).map((key) => entry[key]), entry.flags.join(" ")]);
  return writeCsv([[...Object.keys(PAYMENT_COLUMNS), "flags"], ...rows], { bom: true });
}
