import { ExpectedError } from "@/lib/platform/errors";
import { SideProcess } from "@/lib/platform/side-process";
import type { ReportOrder, Reports } from "./reports";

/** Long, because it remembers the leaderboards that it has worked out. */
const IDLE_MS = 30 * 60 * 1000;
const KILLED = "Working this out was cut short, most likely because the server lacks the memory for it.";

const reporter = new SideProcess<ReportOrder, unknown>("reporter.js", IDLE_MS);

/** Works a report out in another process, so that saves go on. Outside a production build it follows the source. */
export function askReporter<Name extends keyof Reports>(
  name: Name,
  ...args: Parameters<Reports[Name]>
): ReturnType<Reports[Name]> {
  const report =
    process.env.NODE_ENV === "production"
      ? reporter.ask({ name, args }, () => new ExpectedError("unavailable", KILLED))
      : import("./reports").then(({ makeReport }) => makeReport({ name, args }));
  return report as ReturnType<Reports[Name]>;
}
