import { z } from "zod";
import type { Values } from "@/lib/protocols/field";
import type { Appraisal, Conclusion } from "@/lib/protocols/reasoning";
import type { Derivation, Focus, Inquiry, Query, Scene } from "@/lib/protocols/tracing";
import { asPersonText } from "@/lib/protocols/value";
import { wordedValues } from "@/lib/protocols/variant/reading";
import { fieldsUnder } from "../fields";
import { describeCues, describeField, EMPTY_VALUES, variantNotes } from "../prompt";
import { isObject } from "../read-value";
import { readChain, shapeOfFields, withRosterIds } from "../reply";
import { checkCitations, describeRule, type Sources } from "./citations";
import { FIELDS_OF, type OpenNode } from "./constructs";
import { describeObservations, linesOf, ONE_OBJECT, type Phrasing, promptOf, secondsOf } from "./material";
import { DERIVE_PROMPT } from "./prompts";
import { asPeople, idsIn, partOf, textIn } from "./read-parts";

/** What an inquiry is to derive. */
export interface Plan {
  focus: Focus;
  /** The nodes of each call. */
  rounds: OpenNode[][];
  /** Said to the model: what the derivation is for. */
  task: string;
  /** Where that is not the project's. */
  language?: string;
}

interface Round {
  plan: Plan;
  open: readonly OpenNode[];
  scene: Scene;
  appraisals: readonly Appraisal[];
  soFar: Derivation;
}

function sourcesFor(
  node: OpenNode,
  earlier: readonly Conclusion[],
  { plan, scene, appraisals }: Round,
): Sources {
  const planned = plan.rounds.flat().map(({ id }) => id);
  const later = planned.slice(planned.indexOf(node.id));
  return { subject: plan.focus.person, observations: scene.observations, appraisals, earlier, later };
}

function describeOpenNode(node: OpenNode, index: number, round: Round): string {
  const before = round.open
    .slice(0, index)
    .map(({ id, construct }) => ({ id, construct, premises: [], inference: "", fields: [] }));
  const sources = sourcesFor(node, [...round.soFar.conclusions, ...before], round);
  const heading = `## ${node.id}: ${node.construct}${node.recipient ? ` on ${node.recipient}` : ""}`;
  return [
    heading,
    describeRule(node.construct, sources, node.recipient),
    ...node.fields.map(describeField),
  ].join("\n");
}

/** Local servers enforce the schema without showing it to the model, so it is spelt out here. */
function describeReply(round: Round, { settings }: Phrasing): string {
  const keys = round.open.map(({ id }) => `"${id}": a node`).join(", ");
  return [
    `${ONE_OBJECT} {${keys}}. A node is {"premises": [ids], "inference": text, "fields": an object with all of the keys listed for it}. ${EMPTY_VALUES} A node whose fields are all empty needs no premises.`,
    ...round.open.map((node, index) => describeOpenNode(node, index, round)),
    ...variantNotes(settings),
  ].join("\n\n");
}

function describeSettled({ conclusions, values: stored }: Derivation, { settings }: Phrasing): string {
  const values = wordedValues(fieldsUnder(settings.variant), stored);
  const citable = conclusions.filter(({ construct }) => construct in FIELDS_OF);
  return linesOf(
    citable.map(({ id, construct, fields, given }) => {
      const concluded = Object.fromEntries(fields.map((key) => [key, values[key]]));
      return `${id} (${construct}${given ? ", given" : ""}): ${JSON.stringify(concluded)}`;
    }),
  );
}

function describeAppraisal({ id, person, dimension, text, basis, premises }: Appraisal): string {
  return `${id} (${person}; ${dimension}; from ${premises.join(", ")}): ${text}${basis && ` Basis: ${basis}`}`;
}

function valuesOf(raw: unknown, { fields, recipient }: OpenNode, { roster }: Scene): Values {
  const values = withRosterIds(readChain(raw, fields) ?? {}, asPeople(roster));
  if (!recipient) return values;
  const addressed = Object.entries(values).map(([key, value]) => [
    key,
    { ...asPersonText(value), person: recipient },
  ]);
  return Object.fromEntries(addressed) as Values;
}

function withNode(soFar: Derivation, node: OpenNode, raw: unknown, round: Round): Derivation {
  const { id, construct } = node;
  const values = valuesOf(raw, node, round.scene);
  const fields = Object.keys(values);
  if (fields.length === 0) return soFar;

  const sources = sourcesFor(node, soFar.conclusions, round);
  // The prompt offered these before it could know that they would stay empty, so citing one is no fault.
  const leftEmpty = round.open
    .map((other) => other.id)
    .filter(
      (other) => !sources.later.includes(other) && !soFar.conclusions.some((kept) => kept.id === other),
    );
  const premises = idsIn(raw, "premises").filter((premise) => !leftEmpty.includes(premise));
  const recipient = asPersonText(Object.values(values)[0])?.person;
  const { valid, faults } = checkCitations({ id, construct, premises, recipient }, sources);
  const conclusion = { id, construct, premises: valid, inference: textIn(raw, "inference"), fields };
  return {
    conclusions: [...soFar.conclusions, conclusion],
    values: { ...soFar.values, ...values },
    faults: [...soFar.faults, ...faults.map((message) => ({ id, message }))],
  };
}

function nodeSchema({ fields }: OpenNode): z.ZodType {
  // In this order, so that a model has cited and reasoned before it concludes.
  return z.strictObject({
    premises: z.array(z.string()),
    inference: z.string(),
    fields: z.strictObject(shapeOfFields(fields)),
  });
}

function deriveQuery(phrasing: Phrasing, round: Round): Query<Derivation> {
  const { plan, open, scene, appraisals, soFar } = round;
  return {
    ...promptOf(DERIVE_PROMPT, phrasing, {
      ...(plan.language && { language: plan.language }),
      task: plan.task,
      subject: plan.focus.person,
      window: secondsOf(plan.focus),
      roster: linesOf(scene.roster),
      observations: describeObservations(scene.observations),
      subtitles: describeCues(scene.cues),
      appraisals: linesOf(appraisals.map(describeAppraisal)),
      nodes: describeSettled(soFar, phrasing),
      reply: describeReply(round, phrasing),
    }),
    schema: z.strictObject(Object.fromEntries(open.map((node) => [node.id, nodeSchema(node)]))),
    read(json) {
      const absent = open.filter(({ id }) => !isObject(partOf(json, id))).map(({ id }) => `"${id}"`);
      if (absent.length === open.length) {
        return { fault: `The reply must be a JSON object with a node under each of ${absent.join(", ")}.` };
      }
      const value = open.reduce((built, node) => withNode(built, node, partOf(json, node.id), round), soFar);
      const broken = value.faults.slice(soFar.faults.length).map(({ message }) => message);
      return { value, flaws: [...absent.map((id) => `The node ${id} is missing.`), ...broken] };
    },
  };
}

export function roundsOf(phrasing: Phrasing, plan: Plan): Inquiry["rounds"] {
  return plan.rounds.map(
    (open) => (scene, appraisals, soFar) => deriveQuery(phrasing, { plan, open, scene, appraisals, soFar }),
  );
}
