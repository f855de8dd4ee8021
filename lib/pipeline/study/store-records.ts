import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { foldKey } from "@/lib/formats/file-names";
import { type Problem, quoted } from "@/lib/formats/problem";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { IncomingRecord } from "@/lib/protocols/study";
import { asSubmitted, type SubmittedAnswers } from "@/lib/protocols/submitted";
import { addSlot, lockSlots } from "../assignment/item-slots";
import { addCommonEpisodes, offerItems } from "../assignment/offer";
import { lockIds } from "../intake/clip-ids";
import type { ImportReport } from "../intake/report";
import { lockItem } from "../items";
import { addGuests } from "./raters";
import { storableRecords } from "./storable-records";

type Authored = IncomingRecord & { userId: string };

function answersOf(itemId: string, { values, evidence = {} }: IncomingRecord): SubmittedAnswers {
  const episode = { ...asSubmitted(itemId, null, values), evidence };
  return { episodes: [episode], roster: [], trackFixes: [], unsuitable: null };
}

/** Finds each record's rater in the project, or adds them as a guest. */
function withRaters(projectId: string, records: readonly IncomingRecord[]): Promise<Authored[]> {
  return transaction(async (tx) => {
    await lockIds(tx, projectId);
    const raters = await tx.rater.findMany({ where: { projectId }, select: { key: true, userId: true } });
    const known = new Map(raters.map(({ key, userId }) => [key, userId]));
    const strangers = new Map(
      records.filter(({ rater }) => !known.has(rater)).map((record) => [record.rater, record.modelLabelled]),
    );
    const added = await addGuests(
      tx,
      projectId,
      Array.from(strangers, ([key, isModel]) => ({ key, isModel })),
    );
    return records.map((record) => ({
      ...record,
      userId: known.get(record.rater) ?? added.get(record.rater) ?? "",
    }));
  });
}

/** Imported records count towards the number of people that an item is to have. */
async function fillSlots(tx: Transaction, item: Item, assignmentIds: readonly string[]): Promise<void> {
  if (assignmentIds.length === 0) return;
  const free = async (): Promise<number[]> =>
    (await lockSlots(tx, item.id)).filter((slot) => !slot.assignmentId && !slot.forUserId).map(({ n }) => n);
  let places = await free();
  if (places.length < assignmentIds.length) {
    for (let count = places.length; count < assignmentIds.length; count++) await addSlot(tx, item, {});
    places = await free();
  }
  await tx.$executeRaw`
    UPDATE "Slot" slot SET "assignmentId" = given.id, "freeAt" = NULL
    FROM unnest(${assignmentIds}::text[], ${places.slice(0, assignmentIds.length)}::int[]) AS given(id, n)
    WHERE slot."itemId" = ${item.id} AND slot.n = given.n`;
}

/** Those that the item lacks. A stored record is never replaced. */
async function newOn(
  tx: Transaction,
  item: Item,
  records: Authored[],
  report: ImportReport,
): Promise<Authored[]> {
  const stored = await tx.submission.findMany({
    where: { assignment: { itemId: item.id } },
    select: { answers: true, assignment: { select: { userId: true, kind: true } } },
    orderBy: { createdAt: "asc" },
  });
  const valuesBy = new Map(
    stored.map(({ answers, assignment }) => [
      assignment.userId,
      fromJson<SubmittedAnswers>(answers).episodes[0]?.values,
    ]),
  );
  let hasAuthor = stored.some(({ assignment }) => assignment.kind === "own");
  return records.filter(({ userId, rater, values, isAuthor = false, file }) => {
    const refuse = (fault: string): false => {
      const message = `${quoted(item.key)} has ${fault} already. That one is kept.`;
      report.problems.push({ severity: "error", file, message });
      return false;
    };
    if (valuesBy.has(userId)) {
      if (!isDeepStrictEqual(valuesBy.get(userId), values))
        return refuse(`another record by ${quoted(rater)}`);
      report.unchanged++;
      return false;
    }
    if (isAuthor && hasAuthor) return refuse("a record by its author");
    hasAuthor ||= isAuthor;
    valuesBy.set(userId, values);
    return true;
  });
}

async function storeOn(
  tx: Transaction,
  itemId: string,
  given: Authored[],
  report: ImportReport,
): Promise<void> {
  const item = await lockItem(tx, itemId);
  const records = (await newOn(tx, item, given, report)).map((record) => ({ ...record, id: randomUUID() }));
  if (records.length === 0) return;
  await tx.assignment.createMany({
    data: records.map(({ id, userId, isAuthor, flags = [] }) => {
      return { id, itemId, userId, kind: isAuthor ? "own" : "normal", state: "submitted", flags: [...flags] };
    }),
  });
  await tx.submission.createMany({
    data: records.map((record, index) => ({
      assignmentId: record.id,
      answers: toJson(answersOf(itemId, record)),
      extras: toJson(record.extras ?? {}),
      // Exports list records by this, and so keep their file's order.
      createdAt: new Date(Date.now() - records.length + index),
    })),
  });
  for (const { userId, profile } of records) {
    const where = { projectId: item.projectId, userId };
    if (profile) await tx.rater.updateMany({ where, data: { profile: toJson(profile) } });
  }
  await fillSlots(
    tx,
    item,
    records.filter(({ isAuthor }) => !isAuthor).map(({ id }) => id),
  );
  report.added += records.length;
}

function strayProblem({ item, file }: IncomingRecord): Problem {
  return {
    severity: "error",
    file,
    message: `There is nothing with the id ${quoted(item)} in this project yet.`,
  };
}

/** Stores records from files as their raters' submissions, and opens the items that others have rated. Safe to repeat. */
export async function storeRecords(
  projectId: string,
  incoming: readonly IncomingRecord[],
  onProgress?: (done: number, total: number) => void,
): Promise<ImportReport> {
  const report: ImportReport = { added: 0, unchanged: 0, problems: [] };
  const items = await db().item.findMany({ where: { projectId }, select: { id: true, key: true } });
  const idOf = new Map(items.map(({ id, key }) => [foldKey(key), id]));
  const placed = storableRecords(incoming, report.problems).filter((record) => {
    if (!idOf.has(foldKey(record.item))) report.problems.push(strayProblem(record));
    return idOf.has(foldKey(record.item));
  });

  const byItem = new Map<string, Authored[]>();
  for (const record of await withRaters(projectId, placed)) {
    const itemId = idOf.get(foldKey(record.item)) ?? "";
    byItem.set(itemId, [...(byItem.get(itemId) ?? []), record]);
  }
  const rated = [...byItem].filter(([, records]) => records.some(({ isAuthor }) => !isAuthor));
  await addCommonEpisodes(db(), projectId, [...byItem.keys()]);
  await transaction((tx) =>
    offerItems(
      tx,
      projectId,
      rated.map(([itemId]) => itemId),
    ),
  );

  let done = 0;
  for (const [itemId, records] of byItem) {
    await transaction((tx) => storeOn(tx, itemId, records, report));
    onProgress?.(++done, byItem.size);
  }
  return report;
}
