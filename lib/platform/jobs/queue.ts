import type pg from "pg";
import PgBoss from "pg-boss";
import { z } from "zod";
import { createPool } from "../database/pool";
import { log } from "../log";

const QUEUE = "run";
const BATCH_SIZE = 50;
const jobSchema = z.object({ runId: z.string() });

interface Queue {
  boss: PgBoss;
  pool: pg.Pool;
}

// On the global object, because Next loads this module once for pages and once for route handlers.
const shared = globalThis as { undertoneQueue?: Promise<Queue> };

async function open(): Promise<Queue> {
  const pool = createPool({ max: 2, allowExitOnIdle: true });
  // A job is deleted as it is taken, so there is nothing to supervise.
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    supervise: false,
    schedule: false,
  });
  boss.on("error", (error) => log.warn({ cause: error.message }, "The queue failed"));
  try {
    await boss.start();
    // "short" keeps one waiting job for each singleton key.
    await boss.createQueue(QUEUE, { name: QUEUE, policy: "short", retryLimit: 0 });
    return { boss, pool };
  } catch (error) {
    await pool.end();
    throw error;
  }
}

async function queue(): Promise<PgBoss> {
  shared.undertoneQueue ??= open().catch((error: unknown) => {
    shared.undertoneQueue = undefined;
    throw error;
  });
  return (await shared.undertoneQueue).boss;
}

/** Wakes a worker for the run. Never call it inside a transaction: on PGlite it would wait for ever. */
export async function sendRunJob(runId: string): Promise<void> {
  await (await queue()).send(QUEUE, { runId }, { singletonKey: runId });
}

/**
 * The ids of the runs that ask for a worker. A job is only a wake-up call: the run's own rows say what is left.
 * Not `boss.work`, which completes jobs without awaiting, so that a database outage would end the process.
 */
export async function takeRunJobs(): Promise<string[]> {
  const boss = await queue();
  const jobs = await boss.fetch<unknown>(QUEUE, { batchSize: BATCH_SIZE });
  if (jobs.length === 0) return [];
  await boss.deleteJob(
    QUEUE,
    jobs.map((job) => job.id),
  );
  return jobs.flatMap((job) => jobSchema.safeParse(job.data).data?.runId ?? []);
}

/** Safe when the queue was never opened. */
export async function closeQueue(): Promise<void> {
  const opening = shared.undertoneQueue;
  shared.undertoneQueue = undefined;
  const opened = await opening?.catch(() => undefined);
  await opened?.boss.stop({ graceful: false });
  await opened?.pool.end();
}
