import { randomUUID } from "node:crypto";
import { db, Prisma, type Transaction, transaction } from "@/lib/platform/database/client";

/** One worker's hold on one run. Times come from the database, so that workers' clocks need not agree. */
export interface Lease {
  runId: string;
  workerId: string;
}

/** Runs in one lane take turns: those of one model, or those of one kind that needs no model. */
const LANE = Prisma.sql`COALESCE("modelId", kind::text)`;

function isHeld(leaseMs: number): Prisma.Sql {
  return Prisma.sql`("workerId" IS NOT NULL AND "heartbeatAt" > now() - ${leaseMs}::int * interval '1 millisecond')`;
}

/** Undefined where the run has ended, or where it or another run in its lane is held. */
export function takeLease(runId: string, leaseMs: number): Promise<Lease | undefined> {
  return transaction(async (tx) => {
    const [run] = await tx.$queryRaw<{ lane: string }[]>`
      SELECT ${LANE} AS lane FROM "Run" WHERE id = ${runId} AND state = 'active'`;
    if (!run) return undefined;
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`lane ${run.lane}`}))`;
    // A holder that was only slow finds at its next heartbeat that it has to stop.
    await tx.$executeRaw`
      UPDATE "Run" SET "workerId" = NULL
      WHERE ${LANE} = ${run.lane} AND "workerId" IS NOT NULL AND NOT ${isHeld(leaseMs)}`;
    const workerId = randomUUID();
    const taken = await tx.$executeRaw`
      UPDATE "Run" SET "workerId" = ${workerId}, "heartbeatAt" = now()
      WHERE id = ${runId} AND state = 'active'
        AND NOT EXISTS (SELECT 1 FROM "Run" WHERE ${LANE} = ${run.lane} AND "workerId" IS NOT NULL)`;
    if (taken === 0) return undefined;
    await tx.step.updateMany({
      where: { runId, state: "waiting", message: { not: null } },
      data: { message: null },
    });
    return { runId, workerId };
  });
}

/** False once the run has ended or gone to another worker. In a transaction, true holds until it commits. */
export async function renewLease({ runId, workerId }: Lease, tx: Transaction = db()): Promise<boolean> {
  const renewed = await tx.$executeRaw`
    UPDATE "Run" SET "heartbeatAt" = now()
    WHERE id = ${runId} AND "workerId" = ${workerId} AND state IN ('active', 'paused')`;
  return renewed > 0;
}

export async function releaseLease({ runId, workerId }: Lease): Promise<void> {
  await db().run.updateMany({ where: { id: runId, workerId }, data: { workerId: null } });
}

/** The oldest active run of each lane that nobody is working in. */
export async function runsWithoutWorker(leaseMs: number): Promise<string[]> {
  const runs = await db().$queryRaw<{ id: string }[]>`
    SELECT DISTINCT ON (${LANE}) id FROM "Run"
    WHERE state = 'active' AND ${LANE} NOT IN (SELECT ${LANE} FROM "Run" WHERE ${isHeld(leaseMs)})
    ORDER BY ${LANE}, "createdAt", id`;
  return runs.map((run) => run.id);
}

/** The run that is being worked in this run's lane, which may be the run itself. */
export async function runAtWork(runId: string, leaseMs: number): Promise<string | undefined> {
  const [held] = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Run" WHERE ${isHeld(leaseMs)} AND ${LANE} = (SELECT ${LANE} FROM "Run" WHERE id = ${runId})`;
  return held?.id;
}
