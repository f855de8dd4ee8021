import { PrismaPg } from "@prisma/adapter-pg";
import { config } from "../config";
import { log } from "../log";
import { type Prisma, PrismaClient } from "./generated/client";

export { Prisma } from "./generated/client";
export type Transaction = Prisma.TransactionClient;

// On the global object, because Next loads this module once for pages and once for route handlers.
const shared = globalThis as { undertoneDatabase?: PrismaClient };

function connect(): PrismaClient {
  const adapter: PrismaPg = new PrismaPg(
    { connectionString: config.databaseUrl, max: config.onPglite ? 1 : 10 },
    {
      onPoolError(error) {
        // After a disconnect, its sockets may still be closing when the database stops.
        if (shared.undertoneDatabase === client)
          log.warn({ cause: error.message }, "An idle database connection was lost");
      },
    },
  );
  const client = new PrismaClient({ adapter, transactionOptions: { maxWait: 15_000, timeout: 30_000 } });
  return client;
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
