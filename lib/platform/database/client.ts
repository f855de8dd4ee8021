import { PrismaPg } from "@prisma/adapter-pg";
import { type Prisma, PrismaClient } from "./generated/client";
import { createPool } from "./pool";
import { statementName } from "./prepared";

export { Prisma } from "./generated/client";
export type Transaction = Prisma.TransactionClient;

// On the global object, because Next loads this module once for pages and once for route handlers.
const shared = globalThis as { undertoneDatabase?: PrismaClient };

function connect(): PrismaClient {
  const adapter = new PrismaPg(createPool({ max: 10 }), {
    disposeExternalPool: true,
    statementNameGenerator: statementName,
  });
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 15_000, timeout: 30_000 } });
}

export function db(): PrismaClient {
  return (shared.undertoneDatabase ??= connect());
}

/** Inside `work`, query through its argument alone: on PGlite a second connection would wait for ever. */
export function transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
  return db().$transaction(work);
}

export async function disconnect(): Promise<void> {
  const client = shared.undertoneDatabase;
  shared.undertoneDatabase = undefined;
  await client?.$disconnect();
}
