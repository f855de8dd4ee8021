/** What a model saw and heard in one stretch of a clip, before it reasoned about it. */
export interface Observation {
  /** `o1`, `o2`, … in order of time. */
  id: string;
  start: number;
  end: number;
  /** Labels from the drafted roster. */
  people: string[];
  text: string;
}

/** What some observations mean to one person, in one respect. */
export interface Appraisal {
  /** `a1`, `a2`, … */
  id: string;
  person: string;
  /** The respect, as a word fit to show. */
  dimension: string;
  text: string;
  /** Why the observations bear it out. */
  basis: string;
  /** Ids of observations. */
  premises: string[];
}

/** One step of a derivation. */
export interface Conclusion {
  /** `n1`, `n2`, … in the order of derivation. */
  id: string;
  /** What it is about, as a word fit to show. */
  construct: string;
  /** Ids of observations, appraisals and earlier conclusions. Only those that passed the check are here. */
  premises: string[];
  inference: string;
  /** The keys of the fields whose values it gives. */
  fields: string[];
  /** It was told to the model, and so rests on nothing. Never so in a draft. */
  given?: boolean;
}

export interface FieldFlag {
  field: string;
  /** `uncited`: it has no valid citation, or its conclusion breaks a rule of citing. `misquoted`: no subtitle holds words that it quotes. */
  kind: "uncited" | "misquoted";
  /** A sentence for the person who checks the field. */
  message: string;
}

/** How one episode's values follow from the clip's observations. No two of its ids are alike, and each premise exists. */
export interface Reasoning {
  appraisals: Appraisal[];
  conclusions: Conclusion[];
  flags: FieldFlag[];
}

export function conclusionOf({ conclusions }: Reasoning, field: string): Conclusion | undefined {
  return conclusions.find(({ fields }) => fields.includes(field));
}

/** The ids of all that an appraisal or a conclusion rests on, directly or through others. */
export function groundsOf({ appraisals, conclusions }: Reasoning, id: string): Set<string> {
  const premisesOf = new Map([...appraisals, ...conclusions].map((step) => [step.id, step.premises]));
  const grounds = new Set(premisesOf.get(id));
  // A set's iterator goes on to what is added meanwhile.
  for (const ground of grounds) premisesOf.get(ground)?.forEach((premise) => grounds.add(premise));
  return grounds;
}

/** What to play for a field: the observations that its conclusion cites, or else those behind its premises. */
export function observationsBehind(
  reasoning: Reasoning,
  observations: readonly Observation[],
  field: string,
): Observation[] {
  const conclusion = conclusionOf(reasoning, field);
  if (!conclusion) return [];
  const cited = observations.filter(({ id }) => conclusion.premises.includes(id));
  if (cited.length > 0) return cited;
  const grounds = groundsOf(reasoning, conclusion.id);
  return observations.filter(({ id }) => grounds.has(id));
}
