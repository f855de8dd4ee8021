import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { isOutage } from "@/lib/platform/jobs/outage";
import { databaseDown } from "@/lib/platform/faults";
import { log } from "@/lib/platform/log";
import { openEndpoint } from "../endpoint";

export const GET = openEndpoint(
  { summary: "Answers 200 once the database does", isUnlimited: true },
  async () => {
    try {
      await db().$queryRaw`SELECT 1`;
    } catch (error) {
      if (!isOutage(error)) log.warn({ err: error }, "The health check failed");
      throw new ExpectedError("database_down", databaseDown().message);
    }
    return { status: "ok" };
  },
);
