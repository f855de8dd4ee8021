import { outlastOutage } from "../jobs/outage";
import { CallFailed, withBackOff } from "./back-off";
import { callerOf } from "./call";
import type { Connection } from "./connection";
import { limitsOf } from "./limits";
import type { Reply } from "./outcome";
import { faultOfEnding, type Reading, readReply } from "./read-reply";
import { droppedPromptWarning, imageCount, type ModelRequest } from "./request";
import { countReuse, findReply, hashOfRequest, storeReply } from "./stored-replies";

/** The most replies that one run pays for, by how the last one ended. A filter would only say the same again. */
const MAX_REPLIES: Readonly<Record<Reply["finish"], number>> = {
  complete: 3,
  cut_off: 3,
  refused: 2,
  blocked: 1,
};

interface Asking {
  request: ModelRequest;
  signal: AbortSignal;
  note: (text: string | null) => Promise<void>;
  /** Hears each reply that counts, new or stored, with what was sent for it. */
  heard?: (sent: ModelRequest, reply: Reply) => void;
}

/** A reply that `read` cannot use is asked for again, with its fault named. */
export interface Question<T> extends Asking {
  read: (json: unknown) => Reading<T>;
}

/** For measuring a model: it is never corrected. A cut-off reply alone is asked for again, with more room. */
export interface OpenQuestion<T> extends Asking {
  take: (reply: Reply) => T;
}

/** The model did reply each time, but with nothing that could be used. */
export class RepliesUnusable extends CallFailed {}

/** Throws CallFailed where no usable reply can be had. */
export type Ask = <T>(question: Question<T> | OpenQuestion<T>) => Promise<{ value: T; warning?: string }>;

interface Unusable {
  finish: Reply["finish"];
  fault: string;
}

function askedAgain(request: ModelRequest, last: Unusable | undefined): ModelRequest {
  // After a refusal the same is asked again: Undertone does not argue with a model.
  if (!last || last.finish === "refused") return request;
  const advice = last.finish === "cut_off" ? "Answer again, more briefly" : "Answer again";
  const text = `Your last reply could not be used. ${last.fault}\n${advice}, with one whole JSON object and nothing else.`;
  return { ...request, parts: [...request.parts, { text }] };
}

function failure(last: Unusable, replies: number, warning: string | undefined): CallFailed {
  const asked = replies > 1 ? `Asked ${replies} times.` : undefined;
  const message = [last.fault, asked, warning].filter(Boolean).join(" ");
  return last.finish === "blocked" ? new CallFailed(message, false) : new RepliesUnusable(message, false);
}

function readingOf<T>(question: Question<T> | OpenQuestion<T>, reply: Reply, isLastTry: boolean): Reading<T> {
  if ("read" in question) return readReply(reply, question.read);
  const isFinal = reply.finish === "cut_off" ? isLastTry : reply.finish !== "blocked";
  return isFinal ? { value: question.take(reply) } : { fault: faultOfEnding(reply) };
}

/**
 * How one run asks its model. A usable stored reply is used whenever it came. Unusable ones count against the
 * run only if they came after `since`, its start: so a resumed run repeats nothing, and a new run asks afresh.
 */
export function askerOf(
  connection: Connection,
  { runId, since, backOffMs, pollMs }: { runId?: string; since: Date; backOffMs: number; pollMs: number },
): Ask {
  const call = withBackOff(callerOf(connection), backOffMs);

  return async (question) => {
    const { request, signal, note, heard } = question;
    const hash = hashOfRequest(connection, request);
    const use = { runId, modelId: connection.id, hash };
    const limits = limitsOf(connection.provider, connection.options, imageCount(request));
    const unusable: Unusable[] = [];
    let { outputTokens } = limits;

    async function callAndStore(sent: ModelRequest, n: number): Promise<Reply> {
      const last = unusable.at(-1);
      try {
        const reply = await call({ request: sent, outputTokens, signal }, note);
        await outlastOutage(() => storeReply({ ...use, n }, reply), { signal, pauseMs: pollMs });
        return reply;
      } catch (error) {
        if (!last || !(error instanceof CallFailed) || error.final) throw error;
        throw new CallFailed(`${last.fault} Asking again failed: ${error.message}`, false);
      }
    }

    for (let n = 0; ; n++) {
      const stored = await findReply(hash, n);
      const sent = "read" in question ? askedAgain(request, unusable.at(-1)) : request;
      const reply = stored?.reply ?? (await callAndStore(sent, n));
      const reading = readingOf(question, reply, unusable.length + 1 >= MAX_REPLIES.cut_off);
      const warning = droppedPromptWarning(request, reply.inputTokens);
      const isEarlier = stored !== undefined && stored.at < since;
      // A reply to half a prompt is worth asking for again in a new run: the server may have been put right.
      if ("value" in reading && !(isEarlier && warning)) {
        if (stored) await countReuse({ ...use, n }, reply);
        heard?.(sent, reply);
        return { value: reading.value, warning };
      }

      if (isEarlier || "value" in reading) continue;
      heard?.(sent, reply);
      if (reply.finish === "cut_off") outputTokens = Math.min(outputTokens * 2, limits.maxOutputTokens);
      const last = { finish: reply.finish, fault: reading.fault };
      unusable.push(last);
      if (unusable.length >= MAX_REPLIES[reply.finish]) throw failure(last, unusable.length, warning);
    }
  };
}
