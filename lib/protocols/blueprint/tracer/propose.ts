import { z } from "zod";
import type { Field } from "@/lib/protocols/field";
import type { Focus, Inquiry, Query, Scene, Usable } from "@/lib/protocols/tracing";
import { asSpan, asText } from "@/lib/protocols/value";
import { EFFECTS } from "../fields";
import { cited } from "../finding";
import { describeCues, describeField } from "../prompt";
import { readChain, shapeOfFields, withRosterIds } from "../reply";
import { AFFECT, CONDITION, fieldsNamed, openNodes, type WantedNode, wholeNodes } from "./constructs";
import { roundsOf } from "./derive";
import { describeObservations, linesOf, ONE_OBJECT, type Phrasing, promptOf } from "./material";
import { PROPOSE_PROMPT } from "./prompts";
import { asPeople, idsIn, listIn, noList, peopleUnder, textIn } from "./read-parts";

/** Each episode and each recipient costs calls, so a model that runs on is cut short. */
const MOST_EPISODES = 12;
const MOST_RECIPIENTS = 2;

const PROPOSED = ["subject", "anchor", "environment", "characters", "event"];
/** Before `n1`, since it is settled before anything is derived. */
const EPISODE_NODE = "n0";

function wholeChain({ settings }: Phrasing): WantedNode[][] {
  const effects = EFFECTS.map((key): WantedNode => ({ construct: "Effect", keys: [key] }));
  const added = settings.variant?.addedFields.map(({ key }) => key) ?? [];
  return [wholeNodes(CONDITION), wholeNodes(AFFECT), [...effects, { construct: "Added", keys: added }]];
}

const DRAFTING =
  "This is a draft that people will check field by field. An empty field is normal, and better than a guess. " +
  "Leave vocal_cues empty unless an observation describes the voice. An effect's recipient is someone whose appraisals are listed.";

export function draftRounds(phrasing: Phrasing, focus: Focus): Inquiry["rounds"] {
  return roundsOf(phrasing, {
    focus,
    rounds: openNodes(wholeChain(phrasing), 0, phrasing.settings),
    task: DRAFTING,
  });
}

function describeReply(fields: readonly Field[]): string {
  return [
    `${ONE_OBJECT} {"episodes": [at most ${MOST_EPISODES}, in order of time]}. Each is one flat object with all of these keys:`,
    "- observation_ids (a list of ids): The observations that show the episode.",
    "- inference (text): What in them marks it as an episode.",
    ...fields.map(describeField),
    `- affected (a list of people): Up to ${MOST_RECIPIENTS} others who notice the subject's response and react to it.`,
  ].join("\n");
}

/** No inquiry where the entry does not say whose episode it is, and when. */
function readEpisode(raw: unknown, place: string, scene: Scene, phrasing: Phrasing): Usable<Inquiry[]> {
  const { settings } = phrasing;
  const values = withRosterIds(readChain(raw, fieldsNamed(PROPOSED, settings)) ?? {}, asPeople(scene.roster));
  const [person, anchor] = [asText(values.subject), asSpan(values.anchor)];
  if (!person || !anchor) return { value: [], flaws: [`${place} needs a subject and an anchor.`] };

  const ids = idsIn(raw, "observation_ids");
  const premises = ids.filter((id) => scene.observations.some((seen) => seen.id === id));
  const broken = [
    ...ids.filter((id) => !premises.includes(id)).map((id) => `cites ${cited(id)}, which is no observation.`),
    ...(ids.length === 0 ? ["cites no observation."] : []),
  ];
  const isWithin = 0 <= anchor.start && anchor.start <= anchor.end && anchor.end <= Math.ceil(scene.duration);
  const flaws = [...broken, ...(isWithin ? [] : ["has an anchor that does not lie within the clip."])];

  const focus = { person, start: anchor.start, end: anchor.end };
  const inference = textIn(raw, "inference");
  const inquiry: Inquiry = {
    focus,
    recipients: peopleUnder(raw, "affected", scene.roster)
      .filter((other) => other !== person)
      .slice(0, MOST_RECIPIENTS),
    given: {
      conclusions: [
        { id: EPISODE_NODE, construct: "Episode", premises, inference, fields: Object.keys(values) },
      ],
      values,
      faults: broken.map((fault) => ({ id: EPISODE_NODE, message: `The episode ${fault}` })),
    },
    rounds: draftRounds(phrasing, focus),
  };
  return { value: [inquiry], flaws: flaws.map((flaw) => `${place} ${flaw}`) };
}

export function proposeQuery(phrasing: Phrasing, scene: Scene): Query<Inquiry[]> {
  const fields = fieldsNamed(PROPOSED, phrasing.settings);
  const episode = z.strictObject({
    observation_ids: z.array(z.string()),
    inference: z.string(),
    ...shapeOfFields(fields),
    affected: z.array(z.string()),
  });
  return {
    ...promptOf(PROPOSE_PROMPT, phrasing, {
      duration: scene.duration.toFixed(1),
      roster: linesOf(scene.roster),
      observations: describeObservations(scene.observations),
      subtitles: describeCues(scene.cues),
      reply: describeReply(fields),
    }),
    schema: z.strictObject({ episodes: z.array(episode) }),
    read(json) {
      const entries = listIn(json, "episodes")?.slice(0, MOST_EPISODES);
      if (!entries) return noList("episodes");
      const read = entries.map((raw, index) => readEpisode(raw, `Episode ${index + 1}`, scene, phrasing));
      const value = read.flatMap((each) => each.value);
      const flaws = read.flatMap((each) => each.flaws);
      return value.length === 0 && entries.length > 0 ? { fault: flaws.join(" ") } : { value, flaws };
    },
  };
}
