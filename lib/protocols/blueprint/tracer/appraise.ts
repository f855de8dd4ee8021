import { z } from "zod";
import type { Appraisal } from "@/lib/protocols/reasoning";
import type { Appraised, Focus, Query, Scene, Usable } from "@/lib/protocols/tracing";
import { cited } from "../finding";
import { describeObservations, ONE_OBJECT, type Phrasing, promptOf, secondsOf } from "./material";
import { APPRAISE_PROMPT, RECIPIENT_PROMPT } from "./prompts";
import { idsIn, listIn, noList, partOf, textIn } from "./read-parts";

const DIMENSIONS = {
  relevance: "Relevance",
  implication: "Implication",
  coping: "Coping",
  normative: "Norms",
};

const entry = z.strictObject({
  observation_ids: z.array(z.string()),
  basis: z.string(),
  proposition: z.string(),
});
const FOUR_ENTRIES = Object.fromEntries(Object.keys(DIMENSIONS).map((key) => [key, entry]));

const KEYS = Object.keys(DIMENSIONS)
  .map((key) => `"${key}": an appraisal`)
  .join(", ");
const ENTRY = 'An appraisal is {"observation_ids": [one or more ids], "basis": text, "proposition": text}.';
const NO_APPRAISAL = { fault: 'The reply has no appraisal with a "proposition".' };

function isObserved(id: string, { observations }: Scene): boolean {
  return observations.some((seen) => seen.id === id);
}

/** Numbered on from those that there are already. */
function readAppraisals(
  groups: readonly unknown[],
  person: string,
  scene: Scene,
  before: number,
): Usable<Appraisal[]> {
  const appraisals: Appraisal[] = [];
  const flaws: string[] = [];
  for (const [index, group] of groups.entries()) {
    for (const [key, dimension] of Object.entries(DIMENSIONS)) {
      const place = groups.length > 1 ? `"${key}" of group ${index + 1}` : `"${key}"`;
      const raw = partOf(group, key);
      const text = textIn(raw, "proposition");
      if (!text) {
        flaws.push(`${place} has no proposition.`);
        continue;
      }
      const ids = idsIn(raw, "observation_ids");
      const unknown = ids.filter((id) => !isObserved(id, scene));
      flaws.push(...unknown.map((id) => `${place} cites ${cited(id)}, which is no observation.`));
      if (ids.length === 0) flaws.push(`${place} cites no observation.`);
      const premises = ids.filter((id) => isObserved(id, scene));
      // Were it kept, a conclusion could pass for grounded by citing it.
      if (premises.length === 0) continue;
      const id = `a${before + appraisals.length + 1}`;
      appraisals.push({ id, person, dimension, text, basis: textIn(raw, "basis"), premises });
    }
  }
  return { value: appraisals, flaws };
}

/** The group that the model marked, or else what is observed during the anchor. */
function behaviourIn(groups: readonly unknown[], scene: Scene, focus: Focus): string[] {
  const marked = groups
    .filter((group) => partOf(group, "holds_behaviour") === true)
    .flatMap((group) => idsIn(group, "observation_ids"))
    .filter((id) => isObserved(id, scene));
  if (marked.length > 0) return [...new Set(marked)];
  const during = scene.observations.filter(({ start, end }) => start <= focus.end && focus.start <= end);
  return (during.length > 0 ? during : scene.observations).map(({ id }) => id);
}

function hasProposition(group: unknown): boolean {
  return Object.keys(DIMENSIONS).some((key) => textIn(partOf(group, key), "proposition"));
}

export function appraiseQuery(phrasing: Phrasing, scene: Scene, focus: Focus): Query<Appraised> {
  const group = z.strictObject({
    observation_ids: z.array(z.string()),
    holds_behaviour: z.boolean(),
    ...FOUR_ENTRIES,
  });
  return {
    ...promptOf(APPRAISE_PROMPT, phrasing, {
      subject: focus.person,
      window: secondsOf(focus),
      observations: describeObservations(scene.observations),
      reply: `${ONE_OBJECT} {"groups": [{"observation_ids": [ids], "holds_behaviour": true or false, ${KEYS}}]}. ${ENTRY}`,
    }),
    schema: z.strictObject({ groups: z.array(group) }),
    read(json) {
      const groups = listIn(json, "groups");
      if (!groups) return noList("groups");
      if (!groups.some(hasProposition)) return NO_APPRAISAL;
      const { value: appraisals, flaws } = readAppraisals(groups, focus.person, scene, 0);
      return { value: { appraisals, behaviour: behaviourIn(groups, scene, focus) }, flaws };
    },
  };
}

export function recipientQuery(
  phrasing: Phrasing,
  recipient: string,
  scene: Scene,
  focus: Focus,
  { appraisals, behaviour }: Appraised,
): Query<Appraised> {
  return {
    ...promptOf(RECIPIENT_PROMPT, phrasing, {
      recipient,
      subject: focus.person,
      group: behaviour.join(", "),
      observations: describeObservations(scene.observations),
      reply: `${ONE_OBJECT} {${KEYS}}. ${ENTRY}`,
    }),
    schema: z.strictObject(FOUR_ENTRIES),
    read(json) {
      if (!hasProposition(json)) return NO_APPRAISAL;
      const { value: added, flaws } = readAppraisals([json], recipient, scene, appraisals.length);
      return { value: { appraisals: [...appraisals, ...added], behaviour }, flaws };
    },
  };
}
