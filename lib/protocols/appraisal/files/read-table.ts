import { createHash } from "node:crypto";
import { type Problem, quoted } from "@/lib/formats/problem";
import { parseTable } from "@/lib/formats/table/read";
import type { JsonObject } from "@/lib/protocols/protocol";
import { isPersonal } from "./layout";
import type { Narrative } from "./read-records";

const COLUMNS = {
  id: { aliases: ["narrative id", "sample id", "story id", "item id", "key", "item", "uid"] },
  narrative: {
    required: true,
    aliases: [
      "text",
      "story",
      "final scenario",
      "scenario",
      "situation",
      "event",
      "description",
      "content",
      "body",
    ],
  },
};

/** From the text alone, so that a table can be sorted or added to and imported again. */
function idOfText(text: string): string {
  return `n-${createHash("sha256").update(text).digest("hex").slice(0, 10)}`;
}

/** Undefined for `narratives` where the file is no table of them. Other columns become metadata. */
export function readNarrativeTable(
  file: string,
  text: string,
): { narratives?: Narrative[]; problems: Problem[] } {
  const { found, rows, problems } = parseTable(text, COLUMNS);
  if (!found.includes("narrative")) {
    const isExplained = problems.some(({ severity }) => severity === "error");
    return { problems: isExplained ? problems : [{ severity: "error", message: "This has no narratives." }] };
  }

  const personal = new Set<string>();
  const narratives = rows.flatMap(({ line, cells, raw, others }): Narrative[] => {
    const refuse = (field: string, fault: string): [] => {
      problems.push({ severity: "error", line, field, message: `${fault} The row is left out.` });
      return [];
    };
    if (cells.narrative === "") return refuse("narrative", "This is empty.");
    if (typeof raw.narrative !== "string") return refuse("narrative", "This is not a text.");
    if (found.includes("id") && cells.id === "") return refuse("id", "This is empty.");
    for (const name of Object.keys(others).filter(isPersonal)) personal.add(name);
    const metadata = Object.fromEntries(Object.entries(others).filter(([name]) => !isPersonal(name)));
    const key = cells.id || idOfText(cells.narrative);
    return [{ key, text: cells.narrative, metadata: metadata as JsonObject, file }];
  });

  if (rows.length === 0) problems.push({ severity: "error", message: "This table has no rows." });
  if (personal.size > 0) {
    const names = Array.from(personal, quoted).join(", ");
    const message = `Not imported, since they say who the author is and would be in every export: ${names}.`;
    problems.push({ severity: "warning", message });
  }
  return { narratives, problems };
}
