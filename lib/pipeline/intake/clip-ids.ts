import { randomUUID } from "node:crypto";
import { clipKeyOf, fileNameOf, foldKey, withoutVideoExtension } from "@/lib/formats/file-names";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { storableText } from "@/lib/protocols/value";
import { procedureOf } from "../procedure";
import { refusal } from "./report";

/** It has to fit in a chain file's `clip`, and in the name of an exported file. */
const MAX_KEY_BYTES = 200;

/** A file's name as it is recorded: without its folders. */
export function storedName(path: string): string {
  return storableText(fileNameOf(path));
}

export function keyOfVideo(fileName: string): string {
  const key = clipKeyOf(fileName);
  const refuse = (cause: string): Error =>
    refusal("invalid", fileName, `A video's name is its clip's id, and this one ${cause}. Rename the file.`);
  if (/^\.*$/.test(key)) throw refuse("is empty");
  if (/\p{Cc}/u.test(key) || !key.isWellFormed()) throw refuse("has a control character in it");
  if (Buffer.byteLength(key) > MAX_KEY_BYTES) throw refuse(`is longer than ${MAX_KEY_BYTES} bytes`);
  return key;
}

/** Clip ids and chain ids are looked up and then written, so a project's imports take turns at that. */
export async function lockIds(tx: Transaction, projectId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`intake ${projectId}`}, 0))`;
}

/** Undefined leaves it to the database, whose ids hold their time of making. That would tell a concealed item's import. */
export async function newItemId(tx: Transaction, projectId: string): Promise<string | undefined> {
  const project = await tx.project.findUniqueOrThrow({ where: { id: projectId } });
  return procedureOf(project).isConcealed ? randomUUID() : undefined;
}

/** The item with this id, or else with this id in another letter case. */
export async function findItemByKey(
  tx: Transaction,
  projectId: string,
  text: string,
): Promise<Item | undefined> {
  const key = storableText(text);
  const exact = await tx.item.findUnique({ where: { projectId_key: { projectId, key } } });
  if (exact) return exact;
  // How Postgres folds letters beyond ASCII depends on its locale, so it only narrows the search.
  const pattern = key
    .normalize("NFC")
    .trim()
    .replace(/[^a-zA-Z\d]+/g, "%");
  const near = await tx.$queryRaw<{ id: string; key: string }[]>`
    SELECT id, key FROM "Item" WHERE "projectId" = ${projectId} AND key ILIKE ${pattern}`;
  const id = near.find((item) => foldKey(item.key) === foldKey(key))?.id;
  return id === undefined ? undefined : tx.item.findUniqueOrThrow({ where: { id } });
}

/** The item that a file names: by its id, or by its video's name or path. */
export async function findItemByName(
  tx: Transaction,
  projectId: string,
  name: string,
): Promise<Item | undefined> {
  for (const key of new Set([name, withoutVideoExtension(fileNameOf(name).trim())])) {
    const item = await findItemByKey(tx, projectId, key);
    if (item) return item;
  }
  return undefined;
}
