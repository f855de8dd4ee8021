import { db } from "@/lib/platform/database/client";
import type { Flag } from "@/lib/protocols/care/flag";
import { type Actor, authorize } from "@/lib/team/access";
import { REAL_WORK } from "../opinions";
import { shownKey } from "../procedure";
import { flagsOn } from "./flagging";

export interface FlaggedRecord {
  assignmentId: string;
  itemId: string;
  /** As raters know it, since a lead who reads this list may still rate the item. */
  itemKey: string;
  /** Their id in files. */
  rater: string;
  /** Of a member. Others are known by their id alone. */
  name: string | null;
  isAuthor: boolean;
  submittedAt: string;
  flags: Flag[];
  isSetAside: boolean;
}

/** The records that are flagged or set aside, newest first. It shows no answer, so reading it bars nobody from an item. */
export async function listFlaggedRecords(actor: Actor, projectId: string): Promise<FlaggedRecord[]> {
  const { project } = await authorize(actor, projectId, "review");
  const submissions = await db().submission.findMany({
    where: {
      assignment: {
        kind: REAL_WORK.kind,
        item: { projectId },
        OR: [{ flags: { isEmpty: false } }, { isSetAside: true }],
      },
    },
    select: {
      createdAt: true,
      assignment: {
        include: {
          item: { select: { id: true, key: true } },
          user: {
            select: { name: true, isGuest: true, raters: { where: { projectId }, select: { key: true } } },
          },
        },
      },
    },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  // A change to a record takes its place.
  const latest = new Map(
    submissions.map((each) => [`${each.assignment.userId} ${each.assignment.itemId}`, each]),
  );
  return Array.from(latest.values(), ({ createdAt, assignment }): FlaggedRecord => {
    const { id, item, user, kind, isSetAside } = assignment;
    return {
      assignmentId: id,
      itemId: item.id,
      itemKey: shownKey(project, item),
      rater: user.raters[0]?.key ?? "",
      name: user.isGuest ? null : user.name,
      isAuthor: kind === "own",
      submittedAt: createdAt.toISOString(),
      flags: flagsOn(assignment),
      isSetAside,
    };
  }).reverse();
}
