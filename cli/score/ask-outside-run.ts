import { TIMING } from "@/lib/pipeline/runs/timing";
import { db } from "@/lib/platform/database/client";
import type { Question } from "@/lib/platform/models/ask";
import { CallFailed, withBackOff } from "@/lib/platform/models/back-off";
import { callerOf } from "@/lib/platform/models/call";
import type { Connection } from "@/lib/platform/models/connection";
import { limitsOf } from "@/lib/platform/models/limits";
import { readReply } from "@/lib/platform/models/read-reply";
import { findReply, hashOfRequest } from "@/lib/platform/models/stored-replies";

const TRIES = 3;

/** `askerOf` counts each reply against a project's run. Files have no project, but share the stored replies. */
export function askerOutsideRun(connection: Connection): <T>(question: Question<T>) => Promise<T> {
  const call = withBackOff(callerOf(connection), TIMING.backOffMs);
  const { outputTokens } = limitsOf(connection.provider, connection.options, 0);

  return async ({ request, read, signal, note }) => {
    const hash = hashOfRequest(connection, request);
    for (let n = 0, tries = 0; ; n++) {
      const stored = await findReply(hash, n);
      const reply = stored?.reply ?? (await call({ request, outputTokens, signal }, note));
      if (!stored) {
        const data = { requestHash: `${hash}:${n}`, modelId: connection.id };
        await db().modelCall.createMany({
          data: { ...data, reply: reply.text, finishReason: reply.finish },
          skipDuplicates: true,
        });
      }
      const reading = readReply(reply, read);
      if ("value" in reading) return reading.value;
      if (!stored && ++tries === TRIES) throw new CallFailed(`${reading.fault} Asked ${TRIES} times.`, false);
    }
  };
}
