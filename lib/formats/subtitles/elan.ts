import { type Problem, quoted } from "../problem";
import { type Source, type SourceCue, type Tier, unreadable } from "./source";
import { elementsIn, findAll, textIn, type XmlElement } from "./xml";

interface Span {
  start: number;
  end: number;
  isAligned: boolean;
}

type Slots = ReadonlyMap<string | undefined, number>;

/** ELAN nests tiers a few deep; more than this is a loop. */
const MAX_REFERENCES = 32;

const annotationsOf = (tier: XmlElement): XmlElement[] => findAll(tier, "ANNOTATION").flatMap(elementsIn);
const listed = (tiers: readonly Tier[]): string => tiers.map(({ name }) => quoted(name)).join(", ");

function alignedSlots(root: XmlElement, origin: number): Slots {
  const aligned = findAll(root, "TIME_SLOT").filter(({ attributes }) => attributes.TIME_VALUE);
  return new Map(
    aligned.map(({ attributes }) => [attributes.TIME_SLOT_ID, origin + Number(attributes.TIME_VALUE) / 1000]),
  );
}

/** The slots of a tier that have no time, spread evenly between their neighbours, as ELAN shows them. */
function spreadSlots(annotations: readonly XmlElement[], aligned: Slots): Slots {
  const used = annotations.flatMap(({ attributes }) => [
    attributes.TIME_SLOT_REF1,
    attributes.TIME_SLOT_REF2,
  ]);
  const spread = new Map<string | undefined, number>();
  let waiting: (string | undefined)[] = [];
  let from = NaN;
  for (const slot of new Set(used)) {
    const time = aligned.get(slot);
    if (time === undefined) {
      waiting.push(slot);
      continue;
    }
    const step = (time - from) / (waiting.length + 1);
    for (const [at, id] of waiting.entries()) spread.set(id, from + step * (at + 1));
    [waiting, from] = [[], time];
  }
  return spread;
}

/** An annotation has times of its own, or those of the one that it refers to. */
function spanFinderOf(tiers: readonly XmlElement[], aligned: Slots): (id?: string) => Span | undefined {
  const spans = new Map<string | undefined, Span>();
  const parents = new Map<string | undefined, string>();
  for (const annotations of tiers.map(annotationsOf)) {
    const spread = spreadSlots(annotations, aligned);
    const timeOf = (slot?: string): number => aligned.get(slot) ?? spread.get(slot) ?? NaN;
    for (const { attributes } of annotations) {
      const {
        ANNOTATION_ID: id,
        ANNOTATION_REF: parent,
        TIME_SLOT_REF1: from,
        TIME_SLOT_REF2: to,
      } = attributes;
      const span = { start: timeOf(from), end: timeOf(to), isAligned: aligned.has(from) && aligned.has(to) };
      if (parent) parents.set(id, parent);
      else if (!Number.isNaN(span.start + span.end)) spans.set(id, span);
    }
  }
  return (id) => {
    let owner = id;
    for (let step = 0; step < MAX_REFERENCES && parents.has(owner); step++) owner = parents.get(owner);
    return spans.get(owner);
  };
}

/** Without a choice, the first tier that has annotations, and one with a participant before one without. */
function describeTiers(elements: readonly XmlElement[], chosen: readonly string[]): Tier[] {
  const tiers = elements.map((tier) => ({
    name: tier.attributes.TIER_ID ?? "",
    ...(tier.attributes.PARTICIPANT && { speaker: tier.attributes.PARTICIPANT }),
    cueCount: annotationsOf(tier).length,
  }));
  const filled = tiers.filter(({ cueCount }, at) => cueCount > 0 && !elements[at]?.attributes.PARENT_REF);
  const usual = filled.find(({ speaker }) => speaker) ?? filled[0];
  const names = new Set(tiers.map(({ name }) => name));
  const isChosen = (name: string): boolean =>
    chosen.some((choice) => choice === name || (!names.has(choice) && isAlike(choice, name)));
  return tiers.map((tier) => ({ ...tier, isRead: chosen.length > 0 ? isChosen(tier.name) : tier === usual }));
}

function isAlike(choice: string, name: string): boolean {
  return choice.trim().toLowerCase() === name.trim().toLowerCase();
}

function warningsOf(tiers: readonly Tier[], wasChosen: boolean, origin: number): Problem[] {
  const read = tiers.filter(({ isRead }) => isRead);
  const others = tiers.filter(({ isRead, cueCount }) => !isRead && cueCount > 0);
  const messages: string[] = [];
  if (!wasChosen && others.length > 0) {
    messages.push(`No tier was chosen, so only ${listed(read)} is read. The others are ${listed(others)}.`);
  }
  if (origin !== 0)
    messages.push(`The file starts ${origin} s into its video, which was added to all times.`);
  return messages.map((message) => ({ severity: "warning", message }));
}

/** The annotations of the chosen tiers, with each tier's participant as their speaker. */
export function readElan(root: XmlElement, chosen: readonly string[]): Source {
  const elements = findAll(root, "TIER");
  const tiers = describeTiers(elements, chosen);
  const unknown = chosen.find((choice) => !tiers.some(({ name }) => isAlike(choice, name)));
  if (unknown !== undefined) {
    return { ...unreadable(`No tier is named ${quoted(unknown)}. The file has ${listed(tiers)}.`), tiers };
  }

  const origin = (Number(findAll(root, "MEDIA_DESCRIPTOR")[0]?.attributes.TIME_ORIGIN) || 0) / 1000;
  const spanOf = spanFinderOf(elements, alignedSlots(root, origin));
  const cues: SourceCue[] = [];
  const quirks: Source["quirks"] = [];
  for (const [at, element] of elements.entries()) {
    const tier = tiers[at];
    if (!tier?.isRead) continue;
    const speaker = tier.speaker ?? (chosen.length > 1 ? tier.name : undefined);
    for (const annotation of annotationsOf(element)) {
      const { line, attributes } = annotation;
      const span = spanOf(attributes.ANNOTATION_ID);
      if (span && !span.isAligned) quirks.push({ quirk: "unaligned", line });
      cues.push({ line, times: span ?? "", markup: textIn(annotation).trim(), speaker });
    }
  }

  // The order of a file's annotations means nothing in ELAN, so it earns no warning.
  const startOf = ({ times }: SourceCue): number => (typeof times === "string" ? 0 : times.start);
  cues.sort((a, b) => startOf(a) - startOf(b));
  return { format: "eaf", cues, quirks, tiers, problems: warningsOf(tiers, chosen.length > 0, origin) };
}
