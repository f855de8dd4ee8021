import type { Source, SourceCue } from "./source";
import { readStamp } from "./timing";

const USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text".split(",");
const SECTION = /^\[([\w +]+)\]$/;
const ENTRY = /^(\w+) ?:(.*)$/s;
const BRACES = /(\{[^{}]*\})/;
const DRAWING_SCALE = /\\p(\d+)/g;

/** Braces hold styles and comments, and what follows `{\p1}` is the outline of a shape. */
function spokenPart(text: string): string {
  let isDrawing = false;
  const parts = text.split(BRACES).filter((part, at) => {
    if (at % 2 === 0) return !isDrawing;
    const scale = [...part.matchAll(DRAWING_SCALE)].at(-1)?.[1];
    if (scale !== undefined) isDrawing = Number(scale) > 0;
    return false;
  });
  return parts.join("").replace(/\\n/gi, "\n").replaceAll("\\h", " ");
}

function readDialogue(entry: string, fields: readonly string[], line: number): SourceCue {
  const values = entry.split(",");
  const valueOf = (field: string): string => values[fields.indexOf(field)]?.trim() ?? "";
  const [start, end] = [readStamp(valueOf("start")), readStamp(valueOf("end"))];
  // The text comes last, and alone may hold commas. A line with too few fields still ends in its text.
  const textAt = Math.max(3, Math.min(fields.indexOf("text"), values.length - 1));
  return {
    line,
    times:
      start === undefined || end === undefined ? `${valueOf("start")},${valueOf("end")}` : { start, end },
    markup: spokenPart(values.slice(textAt).join(",")),
    speaker: textAt > fields.indexOf("name") ? valueOf("name") : "",
  };
}

function fieldsOf(entry: string): string[] | undefined {
  const fields = entry.split(",", 50).map((field) => field.trim().toLowerCase().replace("actor", "name"));
  return fields.includes("text") ? fields : undefined;
}

/** ASS and its forerunner SSA. Read line by line, so that a faulty line is reported with its number. */
export function readAss(text: string): Source {
  const cues: SourceCue[] = [];
  const quirks: Source["quirks"] = [];
  const seen = new Set<string>();
  let fields = USUAL_FIELDS;
  let section = "";

  for (const [index, raw] of text.split("\n").entries()) {
    const [line, written] = [index + 1, raw.trim()];
    if (written === "" || written.startsWith(";")) continue;
    const heading = SECTION.exec(written)?.[1];
    const [, label = "", entry = ""] = ENTRY.exec(written) ?? [];
    const kind = label.toLowerCase();

    if (heading !== undefined) {
      section = heading.toLowerCase();
    } else if (kind === "format") {
      fields = fieldsOf(entry) ?? fields;
    } else if (kind === "dialogue") {
      const cue = readDialogue(entry, fields, line);
      const identity = JSON.stringify([cue.times, cue.speaker, cue.markup]);
      if (cue.markup !== "" && seen.has(identity)) quirks.push({ quirk: "layered", line });
      else cues.push(cue);
      seen.add(identity);
    } else if (section === "events") {
      quirks.push({ quirk: kind === "comment" ? "comment" : "stray", line });
    }
  }
  const isSsa = /^(?:\[V4 Styles\]|ScriptType: ?v4\.00$)/im.test(text);
  return { format: isSsa ? "ssa" : "ass", cues, quirks, problems: [] };
}
