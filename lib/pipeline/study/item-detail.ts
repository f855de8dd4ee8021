import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { StudyRecord } from "@/lib/protocols/study";
import { accountIdOf, type Actor } from "@/lib/team/access";
import { loadClip } from "../clip";
import { noteSighting } from "../sightings";
import { authorizeStudy } from "./access";
import { loadRecords } from "./load";

export type ShownRecord = Pick<
  StudyRecord,
  "rater" | "isAuthor" | "values" | "evidence" | "modelLabelled" | "flags"
> & {
  /** Of a member. Others are known by their id alone. */
  name: string | null;
};

export interface StudyItemDetail {
  id: string;
  key: string;
  text: string | null;
  videoUrl: string | null;
  failure: string | null;
  metadata: JsonObject;
  isOpen: boolean;
  /** The author's first. */
  records: ShownRecord[];
  /** Those who gave no answers on it, and why. */
  declined: { who: string; how: "skipped" | "unsuitable"; reason: string }[];
}

async function loadDeclined(itemId: string): Promise<StudyItemDetail["declined"]> {
  const turns = await db().assignment.findMany({
    where: { itemId, OR: [{ state: "skipped" }, { state: "submitted", unsuitable: { not: null } }] },
    select: { state: true, skipReason: true, unsuitable: true, user: { select: { name: true } } },
    orderBy: { createdAt: "asc" },
  });
  return turns.map(({ state, skipReason, unsuitable, user }) =>
    state === "skipped"
      ? { who: user.name, how: "skipped", reason: skipReason ?? "" }
      : { who: user.name, how: "unsuitable", reason: unsuitable ?? "" },
  );
}

/** All that is known of an item. Whoever has seen this is never asked to rate it. */
export async function getStudyItem(
  actor: Actor,
  projectId: string,
  itemId: string,
): Promise<StudyItemDetail> {
  await authorizeStudy(actor, projectId, "seeAllItems");
  const item = await db().item.findFirst({ where: { id: itemId, projectId } });
  if (!item) throw new ExpectedError("not_found", "This project has nothing by that id.");
  if (accountIdOf(actor)) await noteSighting(itemId, actor.id);

  const records = await loadRecords(projectId, { itemId });
  const members = await db().user.findMany({
    where: { id: { in: records.map(({ userId }) => userId) }, isGuest: false },
    select: { id: true, name: true },
  });
  return {
    id: item.id,
    key: item.key,
    text: item.text,
    videoUrl: item.playableHash && (await loadClip(db(), item)).videoUrl,
    failure: item.failure,
    metadata: fromJson<JsonObject>(item.metadata),
    isOpen: item.openedAt !== null,
    records: records
      .toSorted((a, b) => Number(b.isAuthor) - Number(a.isAuthor))
      .map(({ rater, isAuthor, values, evidence, modelLabelled, flags, userId }) => {
        const name = members.find(({ id }) => id === userId)?.name ?? null;
        return { rater, name, isAuthor, values, evidence, modelLabelled, flags };
      }),
    declined: await loadDeclined(itemId),
  };
}
