import type { Field, Span, Values } from "../field";
import type { EpisodeContext, Json, JsonObject, PairContent, ProtocolSettings } from "../protocol";
import { asList, asPersonText, asSpan, asText } from "../value";
import { CHANNELS, fieldsUnder, STATE } from "./fields";
import { withLabels } from "./people";
import { annotatedEffects, type Effect, supportedTasks, type Task } from "./tasks";
import { CHANNEL_NAMES, type ContextLines, oneLine, PLACEHOLDERS, windowOf, writeWording } from "./wording";

type AskableKey = keyof typeof PLACEHOLDERS;

/** A chain without errors, its people by their labels. */
interface Chain {
  values: Values;
  subject: string;
  anchor: Span;
}

interface Template {
  /** Tells apart the pairs of one task. */
  variant?: string;
  context: ContextLines;
  quoted?: string[];
  known: JsonObject;
  /** The shape of the answer. It is filled twice: with the chain's values, and with placeholders. */
  shape: (ask: (keys: readonly AskableKey[]) => JsonObject) => JsonObject;
  /** Shows a placeholder even for a field that is not annotated. */
  fixedShape?: boolean;
}

const CAUSE = ["internal_driver", "external_reality"] as const;
const REGULATION = ["tactic_type", "goal", "target_affect_state", "evidence"] as const;
const PATHWAY = ["tactic_type", "goal", "source_affect_state", "target_affect_state"] as const;

function without<Key extends string>(keys: readonly Key[], left: Key): Key[] {
  return keys.filter((key) => key !== left);
}

function plainValue(values: Values, key: string): Json | undefined {
  const value = values[key];
  return Array.isArray(value) ? [...value] : (asText(value) ?? asPersonText(value)?.text);
}

/** The annotated ones of these fields, each under its key with `prefix` before it. */
function pick(values: Values, keys: readonly string[], prefix = ""): JsonObject {
  const picked: JsonObject = {};
  for (const key of keys) {
    const value = plainValue(values, key);
    if (value !== undefined) picked[prefix + key] = value;
  }
  return picked;
}

function knownAffect(values: Values, state: readonly string[], prefix = ""): JsonObject {
  return {
    ...pick(values, state, `${prefix}affective_state.`),
    ...pick(values, CHANNELS, `${prefix}affective_manifestation.`),
    ...pick(values, REGULATION, `${prefix}regulation_pathway.`),
  };
}

function recipientOf(values: Values, effect: Effect): string {
  return asPersonText(values[effect])?.person ?? "";
}

function recognition({ values, subject, anchor }: Chain): Template {
  const channels = CHANNELS.filter((key) => values[key] !== undefined);
  return {
    context: {
      subject,
      window: windowOf(anchor),
      environment: asText(values.environment),
      event: asText(values.event),
      channels: channels.map((key) => CHANNEL_NAMES[key]).join(", "),
    },
    known: { subject },
    shape: (ask) => ({ subject, affective_state: ask(STATE), affective_manifestation: ask(CHANNELS) }),
  };
}

function regulation({ values, subject, anchor }: Chain): Template {
  const felt = { ...values, coarse_category: values.source_affect_state };
  return {
    context: { subject, window: windowOf(anchor) },
    known: {
      source_subject: subject,
      ...pick(felt, ["object", "coarse_category", "intensity"], "affective_state."),
    },
    shape: (ask) => ({ subject, regulation_pathway: ask(REGULATION) }),
    // A missing goal would give tactic None away.
    fixedShape: true,
  };
}

function cause({ values, subject, anchor }: Chain): Template {
  return {
    context: {
      subject,
      window: windowOf(anchor),
      categories: asList(values.coarse_category).join(", "),
      object: asText(values.object),
    },
    known: { source_subject: subject, ...knownAffect(values, without(STATE, "fine_description")) },
    shape: (ask) => ({ subject, affective_cause: ask(CAUSE) }),
  };
}

function consequence({ values, subject, anchor }: Chain, effect: Effect): Template {
  const recipient = recipientOf(values, effect);
  return {
    variant: effect,
    context: {
      subject,
      window: windowOf(anchor),
      object: asText(values.object),
      channel: CHANNEL_NAMES[effect],
      recipient,
    },
    known: {
      source_subject: subject,
      ...knownAffect(values, STATE, "source_"),
      effect_type: effect,
      effect_recipient: recipient,
    },
    shape: (ask) => ({ subject, ...pick(values, ["object"]), ...ask([effect]) }),
  };
}

function fullChain({ values, subject, anchor }: Chain): Template {
  const object = asText(values.object) ?? "";
  const effects = annotatedEffects(values);
  // The text of any other anchor describes the manifestation, which is asked.
  const line = anchor.kind === "utterance" && anchor.text ? oneLine(anchor.text) : undefined;
  const focalAnchor = line
    ? `${windowOf(anchor)}, ${anchor.speaker ?? "someone"} says "${line}"`
    : windowOf(anchor);
  const regulated = PATHWAY.some((key) => values[key] !== undefined);
  return {
    context: {
      subject,
      object,
      environment: asText(values.environment),
      anchor: focalAnchor,
      ...Object.fromEntries(effects.map((effect) => [effect, recipientOf(values, effect)])),
    },
    quoted: line ? [line] : [],
    known: { subject, affect_object: object, focal_anchor: focalAnchor },
    shape: (ask) => ({
      "1_condition": { subject, causal_analysis: ask(CAUSE) },
      "2_affect": {
        affective_state: ask(without(STATE, "object")),
        affective_manifestation: ask(CHANNELS),
        ...(regulated && { regulation_pathway: ask(PATHWAY) }),
      },
      "3_effect": ask(effects),
    }),
  };
}

const TEMPLATES: Readonly<Record<Task, (chain: Chain) => Template[]>> = {
  T1: (chain) => [recognition(chain)],
  T2: (chain) => [regulation(chain)],
  T3: (chain) => [cause(chain)],
  T4: (chain) => annotatedEffects(chain.values).map((effect) => consequence(chain, effect)),
  T5: (chain) => [fullChain(chain)],
};

function labelsOf(keys: readonly string[], fields: readonly Field[]): Record<string, string[]> {
  const entries = keys.flatMap((key): [string, string[]][] => {
    const field = fields.find((candidate) => candidate.key === key);
    return field && "options" in field ? [[key, field.options.map(({ label }) => label)]] : [];
  });
  return Object.fromEntries(entries);
}

function fill(
  task: Task,
  template: Template,
  { values, anchor }: Chain,
  { answerLanguage, variant }: ProtocolSettings,
): PairContent {
  const fields = fieldsUnder(variant);
  const isOn = (key: string): boolean => fields.some((field) => field.key === key);
  const isAnnotated = (key: string): boolean => plainValue(values, key) !== undefined;
  const shown: string[] = [];
  const answerTemplate = template.shape((keys) => {
    const asked = keys.filter(template.fixedShape ? isOn : isAnnotated);
    shown.push(...asked);
    return pick(PLACEHOLDERS, asked);
  });
  return {
    key: template.variant ? `${task}:${template.variant}` : task,
    task,
    wording: writeWording(task, template.context, answerLanguage),
    quoted: template.quoted ?? [],
    labels: labelsOf(shown, fields),
    known: template.known,
    answerTemplate,
    answer: template.shape((keys) => pick(values, keys)),
    askedFields: shown.filter(isAnnotated),
    start: anchor.start,
    end: anchor.end,
  };
}

/** The pairs of a chain that has no errors, in the order of the tasks. */
export function makePairs(stored: Values, context: EpisodeContext): PairContent[] {
  const values = withLabels(stored, context);
  const subject = asText(values.subject);
  const anchor = asSpan(values.anchor);
  if (!subject || !anchor) return [];
  const chain = { values, subject, anchor };
  return supportedTasks(values).flatMap((task) =>
    TEMPLATES[task](chain).map((template) => fill(task, template, chain, context.settings)),
  );
}
