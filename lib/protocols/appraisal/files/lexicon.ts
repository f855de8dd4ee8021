import type { Option } from "@/lib/protocols/field";
import { RATINGS, type Valence } from "../vocabulary";
import { agreementOptions, groupOptions, levelOptions, type Wording, wordsFor } from "../wording";

/** From what a file says to the id that it stands for. Undefined for what is not known. */
export interface Lexicon {
  /** Whether a wording beside our own is known. */
  hasWording: boolean;
  /** The key of a rating, from its statement or its name. */
  rating(given: unknown): string | undefined;
  agreement(given: unknown): string | undefined;
  level(valence: Valence, given: unknown): string | undefined;
  group(valence: Valence, given: unknown): string | undefined;
}

type Lookup = (given: unknown) => string | undefined;

/** `4 - Quite a bit positive` */
const NUMBERED = /^(\d+)\s*[-–—:]\s*(.+)$/s;

/** Case, spacing, curled apostrophes and a full stop make no difference. */
export function foldWords(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/\.$/, "");
}

/** An id stands for itself. Of two options with one label, the first counts. */
function lookupOf(options: readonly Option[]): Lookup {
  const ids = new Map(options.map(({ id }) => [id, id]));
  for (const { id, label } of options.toReversed()) ids.set(foldWords(label), id);
  return (given) =>
    typeof given === "string" || typeof given === "number" ? ids.get(foldWords(String(given))) : undefined;
}

/** Also reads a number with a label after it, unless the label is that of another point. */
function scaleLookupOf(options: readonly Option[]): Lookup {
  const lookup = lookupOf(options);
  return (given) => {
    const [, point, label] = (typeof given === "string" && NUMBERED.exec(given.trim())) || [];
    const isAtOdds = (lookup(label) ?? point) !== point;
    return lookup(given) ?? (isAtOdds ? undefined : lookup(point));
  };
}

/** Knows these wordings, the first before the others, and then our own. */
export function lexiconOf(...given: (Wording | undefined)[]): Lexicon {
  const wordings = [...given.filter((wording) => wording !== undefined), {}];
  const statements = wordings.flatMap((wording) =>
    RATINGS.map(({ key }) => ({ id: key, label: wordsFor(key, wording) })),
  );
  const emotionsOf = (valence: Valence): Record<"level" | "group", Lookup> => ({
    level: scaleLookupOf(wordings.flatMap((wording) => levelOptions(valence, wording))),
    group: lookupOf(wordings.flatMap((wording) => groupOptions(valence, wording))),
  });
  const emotions = { positive: emotionsOf("positive"), negative: emotionsOf("negative") };
  return {
    hasWording: wordings.length > 1,
    rating: lookupOf([...statements, ...RATINGS.map(({ key, name }) => ({ id: key, label: name }))]),
    agreement: scaleLookupOf(wordings.flatMap((wording) => agreementOptions(wording))),
    level: (valence, level) => emotions[valence].level(level),
    group: (valence, group) => emotions[valence].group(group),
  };
}

/** How a model or a person says that they felt nothing of a kind. */
export function meansNoGroup(label: unknown): boolean {
  return typeof label === "string" && /^(none( of (the above|these))?)?$/.test(foldWords(label));
}

/** A list of groups, or one text with semicolons between them. */
export function listedGroups(given: unknown): unknown[] {
  if (typeof given === "string") return given.split(";").map((label) => label.trim());
  return Array.isArray(given) ? given : [given];
}
