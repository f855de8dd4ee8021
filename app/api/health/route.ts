import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";
import { openEndpoint } from "../endpoint";

export const GET = openEndpoint({ summary: "Answers 200 once the database does" }, async () => {
  try {
    await db().$queryRaw`SELECT 1`;
  } catch (error) {
    log.warn({ err: error }, "The health check failed");
    throw new ExpectedError("unavailable", "The database is not answering.");
  }
  return { status: "ok" };
});
