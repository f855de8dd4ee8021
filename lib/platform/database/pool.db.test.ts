import { PrismaPg } from "@prisma/adapter-pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { breakableLine } from "@/testing/breakable-line";
import { gate } from "@/testing/drafting-lab";
import { eventually } from "@/testing/launch";
import { asExpectedError } from "../faults";
import { PrismaClient } from "./generated/client";
import { createPool } from "./pool";

const TICK_MS = 250;

async function clientOnLine() {
  const line = await breakableLine();
  vi.stubEnv("DATABASE_URL", line.url);
  const pool = createPool({ max: 2 }, TICK_MS);
  vi.unstubAllEnvs();
  const client = new PrismaClient({ adapter: new PrismaPg(pool, { disposeExternalPool: true }) });
  onTestFinished(() => client.$disconnect());
  return { line, client };
}

function codeOfFailure(work: Promise<unknown>) {
  return work.then(
    () => "no failure",
    (error: unknown) => asExpectedError(error)?.code ?? error,
  );
}

test("a database that hangs fails whoever waits for it, and is used again once it answers", async () => {
  const { line, client } = await clientOnLine();
  const begun = gate();
  const inTransaction = client.$transaction(async (tx) => {
    await tx.user.create({ data: { name: "half", email: "half", passwordHash: "" } });
    line.freeze();
    begun.open();
  });
  await begun.opened;
  const waiting = [
    inTransaction,
    client.user.count(),
    client.$queryRaw`SELECT 1`,
    client.$transaction([client.user.count()]),
  ];
  expect(await Promise.all(waiting.map(codeOfFailure))).toEqual(waiting.map(() => "database_down"));

  line.mend();
  await eventually(async () => expect(await client.user.count()).toBe(0));
});

test("a query that is only slow is left to finish", async () => {
  const { client } = await clientOnLine();
  expect(await codeOfFailure(client.$executeRaw`SELECT pg_sleep(${(8 * TICK_MS) / 1000})`)).toBe(
    "no failure",
  );
});
