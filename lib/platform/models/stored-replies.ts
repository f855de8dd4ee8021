import { createHash } from "node:crypto";
import { db, type Prisma, type Transaction, transaction } from "../database/client";
import type { Connection } from "./connection";
import { finishSchema, type Reply } from "./outcome";
import type { ModelRequest, Part } from "./request";

const MAX_INTEGER = 2 ** 31 - 1;

function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

function fingerprintOf(part: Part): object {
  if ("text" in part) return part;
  return "jpeg" in part ? { jpeg: sha256(part.jpeg) } : { video: sha256(part.video), fps: part.fps };
}

/** Of everything that shapes the answer. The key, the limits and the model's name here do not. */
export function hashOfRequest(
  { provider, address, modelId, options }: Connection,
  request: ModelRequest,
): string {
  const { system, parts, schema, effort, temperature = options.temperature, sample } = request;
  const asked = [system, parts.map(fingerprintOf), schema, effort, sample];
  return sha256(JSON.stringify([provider, address, modelId, temperature, ...asked]));
}

/** The replies to one request are numbered from 0: the first, and one for each time it was asked again. */
export async function findReply(hash: string, n: number): Promise<{ reply: Reply; at: Date } | undefined> {
  const call = await db().modelCall.findUnique({ where: { requestHash: `${hash}:${n}` } });
  if (!call) return undefined;
  const reply: Reply = {
    kind: "reply",
    text: call.reply,
    finish: finishSchema.parse(call.finishReason),
    inputTokens: call.inputTokens ?? undefined,
    outputTokens: call.outputTokens ?? undefined,
  };
  return { reply, at: call.createdAt };
}

/** Deletes every reply to these requests. What they cost stays counted. */
export async function eraseReplies(tx: Transaction, hashes: readonly string[]): Promise<void> {
  if (hashes.length === 0) return;
  await tx.$executeRaw`DELETE FROM "ModelCall" WHERE split_part("requestHash", ':', 1) = ANY(${hashes}::text[])`;
}

/** A server's odd count must not cost the reply. */
function storableCount(count: number | undefined): number | undefined {
  return count !== undefined && Number.isInteger(count) && Math.abs(count) <= MAX_INTEGER ? count : undefined;
}

/** Which reply it is, and who asks. */
export interface ReplyUse {
  /** None for a command that works on files. */
  runId?: string;
  modelId: string;
  hash: string;
  n: number;
}

function rowOf(
  { modelId, hash, n }: ReplyUse,
  reply: Reply,
): Omit<Prisma.ModelCallCreateManyInput, "reply" | "finishReason"> {
  return {
    requestHash: `${hash}:${n}`,
    modelId,
    inputTokens: storableCount(reply.inputTokens),
    outputTokens: storableCount(reply.outputTokens),
  };
}

/** The reply and what it cost the run are stored together, so that a crash cannot lose the count. */
export async function storeReply(use: ReplyUse, reply: Reply): Promise<void> {
  const row = rowOf(use, reply);
  await transaction(async (tx) => {
    const call = { ...row, reply: reply.text, finishReason: reply.finish };
    await tx.modelCall.createMany({ data: call, skipDuplicates: true });
    if (!use.runId) return;
    await tx.runCall.createMany({
      data: { ...row, runId: use.runId, isReused: false },
      skipDuplicates: true,
    });
  });
}

/** A reply that this run paid for itself, before a pause or a crash, stays counted as paid. */
export async function countReuse(use: ReplyUse, reply: Reply): Promise<void> {
  if (!use.runId) return;
  const data = { ...rowOf(use, reply), runId: use.runId, isReused: true };
  await db().runCall.createMany({ data, skipDuplicates: true });
}
