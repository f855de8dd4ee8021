import type { Source, SourceCue } from "./source";
import { timeReaderOf } from "./ttml-time";
import { elementsIn, findAll, textIn, type XmlElement } from "./xml";

/** What an element takes from those around it. */
interface Scope {
  start: number;
  end?: number;
  isTimed: boolean;
  agent?: string;
  keepsSpace: boolean;
}

const UNSPOKEN = new Set(["head", "metadata", "set", "animate", "desc"]);

function markupOf(element: XmlElement, keepsSpace: boolean): string {
  const parts = element.children.map((child) => {
    if (typeof child === "string") return keepsSpace ? child : child.replace(/[ \t\n]+/g, " ");
    if (child.name === "br") return "\n";
    if (UNSPOKEN.has(child.name)) return "";
    return markupOf(child, child.attributes.space ? child.attributes.space === "preserve" : keepsSpace);
  });
  return parts.join("").replace(/ {2,}/g, " ");
}

function hasTimes({ attributes }: XmlElement): boolean {
  return (attributes.begin ?? attributes.end ?? attributes.dur) !== undefined;
}

/** A paragraph may leave the timing, or the naming of speakers, to its spans. */
function isMadeOfCues(paragraph: XmlElement): boolean {
  const spans = elementsIn(paragraph).filter(({ name }) => name === "span");
  const hasOwnText = paragraph.children.some((child) => typeof child === "string" && child.trim() !== "");
  if (hasOwnText || spans.length === 0) return false;
  return (!hasTimes(paragraph) && spans.some(hasTimes)) || spans.every(({ attributes }) => attributes.agent);
}

function namesOfAgents(root: XmlElement): Map<string | undefined, string> {
  return new Map(
    findAll(root, "agent").flatMap((agent) =>
      findAll(agent, "name")
        .slice(0, 1)
        .map((name) => [agent.attributes.id, textIn(name)] as const),
    ),
  );
}

export function readTtml(root: XmlElement): Source {
  const secondsOf = timeReaderOf(root);
  const agents = namesOfAgents(root);
  const cues: SourceCue[] = [];
  const quirks: NonNullable<Source["quirks"]> = [];

  function scopeOf(element: XmlElement, outer: Scope): Scope {
    const { begin, end, dur, agent, space } = element.attributes;
    const start = outer.start + secondsOf(begin ?? "0");
    const ends = [
      ...(end === undefined ? [] : [outer.start + secondsOf(end)]),
      ...(dur === undefined ? [] : [start + secondsOf(dur)]),
    ];
    return {
      start,
      end: ends.length > 0 ? Math.min(...ends) : outer.end,
      isTimed: outer.isTimed || hasTimes(element),
      agent: agent ?? outer.agent,
      keepsSpace: space ? space === "preserve" : outer.keepsSpace,
    };
  }

  function cueOf(element: XmlElement, { start, end, isTimed, agent, keepsSpace }: Scope): SourceCue {
    const { begin = "", end: writtenEnd = "", dur = "" } = element.attributes;
    const isReadable = isTimed && !Number.isNaN(start) && !Number.isNaN(end);
    return {
      line: element.line,
      times: isReadable ? { start, end } : `${begin} ${writtenEnd || dur}`,
      markup: markupOf(element, keepsSpace).trim(),
      speaker: agents.get(agent) ?? agent,
    };
  }

  /** Returns when the element ends, which in a sequence is when the next begins. */
  function visit(element: XmlElement, outer: Scope): number {
    const scope = scopeOf(element, outer);
    if (element.name === "span" || (element.name === "p" && !isMadeOfCues(element))) {
      cues.push(cueOf(element, scope));
      return scope.end ?? scope.start;
    }
    const isSequence = element.attributes.timeContainer === "seq";
    let reached = scope.start;
    for (const child of element.children) {
      if (typeof child === "string") {
        if (child.trim() !== "") quirks.push({ quirk: "stray", line: element.line });
      } else if (!UNSPOKEN.has(child.name)) {
        reached = Math.max(reached, visit(child, isSequence ? { ...scope, start: reached } : scope));
      }
    }
    return scope.end ?? reached;
  }

  visit(root, { start: 0, isTimed: false, keepsSpace: false });
  return { format: "ttml", cues, quirks, problems: [] };
}
