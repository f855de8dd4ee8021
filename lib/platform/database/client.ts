import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { type Prisma, PrismaClient } from "./generated/client";
import { createPool } from "./pool";
import { statementName } from "./statement-name";

export { Prisma } from "./generated/client";
export type Transaction = Prisma.TransactionClient;

interface Database {
  prisma: PrismaClient;
  pool: pg.Pool;
}

// On the global object, because Next loads this module once for pages and once for route handlers.
const shared = globalThis as { undertoneDatabase?: Database };

function connect(): Database {
  const pool = createPool({ max: 10 });
  const adapter = new PrismaPg(pool, { statementNameGenerator: ({ sql }) => statementName(sql) });
  const prisma = new PrismaClient({ adapter, transactionOptions: { maxWait: 15_000, timeout: 30_000 } });
  return { prisma, pool };
}

export function db(): PrismaClient {
  return (shared.undertoneDatabase ??= connect()).prisma;
}

/** The pool that `tx` draws on. A transaction has none: it holds one connection. */
export function poolOf(tx: Transaction): pg.Pool | undefined {
  const database = shared.undertoneDatabase;
  return tx === database?.prisma ? database.pool : undefined;
}

/** Inside `work`, query through its argument alone: on PGlite a second connection would wait for ever. */
export function transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
  return db().$transaction(work);
}

export async function disconnect(): Promise<void> {
  const database = shared.undertoneDatabase;
  shared.undertoneDatabase = undefined;
  await database?.prisma.$disconnect();
  await database?.pool.end();
}
