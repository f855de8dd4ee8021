import { embeddedObjects } from "@/lib/formats/embedded-json";
import { storableText } from "@/lib/protocols/value";
import { excerpt, type Reply } from "./outcome";

/** `fault` says why a reply cannot be used, in words fit for the model and for people. */
export type Reading<T> = { value: T } | { fault: string };

function parse(text: string): { value: unknown } | undefined {
  try {
    return {
      value: JSON.parse(text, (_key, value: unknown) =>
        typeof value === "string" ? storableText(value) : value,
      ),
    };
  } catch {
    return undefined;
  }
}

/** The JSON in a reply, also inside fences or prose, or after a model's thinking. Nothing is ever repaired. */
export function findJson(reply: string): Reading<unknown> {
  const whole = parse(reply);
  if (whole) return whole;
  const text = reply.split("</think>").at(-1) ?? "";
  if (text.trim() === "") return { fault: "The reply was empty." };

  // The longest alone: where that is broken, a short example beside it must not pass for the answer.
  const [longest = ""] = embeddedObjects(text).sort((a, b) => b.length - a.length);
  return parse(longest) ?? { fault: `The reply is not valid JSON: "${excerpt(text.slice(0, 120))}"` };
}

/** For a reply that is not complete. */
export function faultOfEnding({ finish, text }: Reply): string {
  if (finish === "cut_off") return "The reply was cut off at the limit on output tokens.";
  const words = text.trim() === "" ? "" : ` (${excerpt(text)})`;
  return finish === "blocked"
    ? `The provider's content filter blocked the request.${words}`
    : `The model refused to answer.${words}`;
}

/** `read` judges the JSON. It never sees a reply that was cut off, however whole that may look. */
export function readReply<T>(reply: Reply, read: (json: unknown) => Reading<T>): Reading<T> {
  if (reply.finish !== "complete") return { fault: faultOfEnding(reply) };
  const json = findJson(reply.text);
  return "fault" in json ? json : read(json.value);
}
