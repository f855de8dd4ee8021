import type { ReactNode } from "react";
import type { Json, JsonObject, Leak } from "@/lib/protocols/protocol";
import { MarkedText } from "./marked-text";

/** Each leaf under its own key, with the top-level key that it came from. */
function leavesOf(object: JsonObject, top?: string): { top: string; key: string; value: Json }[] {
  return Object.entries(object).flatMap(([key, value]) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? leavesOf(value, top ?? key)
      : [{ top: top ?? key, key: key.slice(key.lastIndexOf(".") + 1), value }],
  );
}

function textOf(value: Json): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Known fields or an answer, as a table that is quicker to read than its JSON. */
export function JsonRows({ object, leaks = [] }: { object: JsonObject; leaks?: readonly Leak[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[8.5rem_minmax(0,1fr)] gap-x-3 gap-y-1 text-sm">
      {leavesOf(object).map(({ top, key, value }, index) => (
        <div key={index} className="contents">
          <dt className="text-muted">{key.replaceAll("_", " ")}</dt>
          <dd>
            <MarkedText
              text={textOf(value)}
              marks={leaks.filter((leak) => leak.knownKey === top && typeof object[top] === "string")}
            />
          </dd>
        </div>
      ))}
    </dl>
  );
}
