import { once } from "node:events";
import { disconnect } from "@/lib/platform/database/client";
import type { ErrorCode } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import type { ImportReport } from "../report";
import { type Errand, runErrand } from "./task";

export type Answer =
  | { report: ImportReport }
  | { refusal: { code: ErrorCode; message: string; details: Record<string, unknown> } }
  | { fault: unknown };

async function answerTo(errand: Errand): Promise<Answer> {
  try {
    return { report: await runErrand(errand) };
  } catch (error) {
    const expected = asExpectedError(error);
    if (!expected) return { fault: error };
    return { refusal: { code: expected.code, message: expected.message, details: expected.details } };
  }
}

/** The life of the process that reads large files for the web server. It ends when the server lets go of it. */
export async function serveErrands(): Promise<void> {
  process.on("message", (errand: Errand) => {
    void answerTo(errand).then((answer) => process.connected && process.send?.(answer));
  });
  if (process.connected) await once(process, "disconnect");
  await disconnect();
}
