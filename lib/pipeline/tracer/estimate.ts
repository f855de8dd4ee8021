import { frameOf } from "@/lib/platform/models/tokens";
import type { Appraisal, Observation } from "@/lib/protocols/reasoning";
import {
  type AskedLine,
  type Footage,
  type Inquiry,
  type Query,
  type Scene,
  TRACER_STAGES,
  type TracerStage,
} from "@/lib/protocols/tracing";
import { type Estimate, estimateOf, type PlannedCall, sumOfEstimates, textOf } from "../runs/estimate";
import { requestOf } from "./consult";
import { footageFor, framesFor, type Look, type TracedClip } from "./pictures";
import type { TracerSetup } from "./tracer";

/** Its `file` is not opened, and only says that there are frames. */
export type MeasuredClip = TracedClip & { width: number | null; height: number | null };

type StageCall = PlannedCall & { stage: TracerStage };

/** The paper's benchmark has about 1,100 chains on 646 clips. */
const EPISODES_A_CLIP = 2;
/** Guesses, from the length of what each call asks for. */
const REPLY_TOKENS = {
  roster: 40,
  attribute: 500,
  observe: 1400,
  propose: 400,
  appraise: 700,
  recipient: 350,
  derive: 400,
};
const VIDEO_TOKENS_A_SECOND = 300;

const filler = (tokens: number): string => "word".repeat(tokens);
const ROSTER = [filler(6), filler(7), filler(8)];
const OBSERVATIONS = Array.from({ length: 10 }, (_, n): Observation => ({
  id: `o${n + 1}`,
  start: n,
  end: n + 1,
  people: ROSTER,
  text: filler(110),
}));
const APPRAISALS = Array.from({ length: 12 }, (_, n): Appraisal => {
  return {
    id: `a${n + 1}`,
    person: filler(6),
    dimension: "",
    text: filler(30),
    basis: filler(25),
    premises: ["o1"],
  };
});

function hasEvidence({ stages }: TracerSetup, clip: TracedClip): boolean {
  return clip.cues.length > 0 || footageFor(stages.observe.model, clip).picture !== "none";
}

function lookingCall(
  { stages }: TracerSetup,
  clip: MeasuredClip,
  { stage, look, outputTokens }: { stage: TracerStage; look: Look; outputTokens: number },
  queryFor: (footage: Footage) => Query<unknown>,
): StageCall {
  const { model } = stages[stage];
  const footage = footageFor(model, clip);
  const { system, user } = queryFor(footage);
  const { count, size } = framesFor(model, clip, look);
  const video = footage.picture === "video" ? filler(Math.ceil(clip.duration) * VIDEO_TOKENS_A_SECOND) : "";
  const frames = footage.picture === "frames" ? { ...frameOf(clip, size), count } : undefined;
  return { stage, text: system + user + video, frames, outputTokens };
}

function observingCalls(setup: TracerSetup, clip: MeasuredClip): StageCall[] {
  if (!hasEvidence(setup, clip)) return [];
  const { tracing } = setup;
  return [
    lookingCall(
      setup,
      clip,
      { stage: "observe", look: "glance", outputTokens: REPLY_TOKENS.attribute },
      (footage) => tracing.attribute(footage, ROSTER),
    ),
    lookingCall(
      setup,
      clip,
      { stage: "observe", look: "watch", outputTokens: REPLY_TOKENS.observe },
      (footage) => tracing.observe(footage, ROSTER, [filler(REPLY_TOKENS.attribute)]),
    ),
  ];
}

function textCall(stage: TracerStage, query: Query<unknown>, outputTokens: number): StageCall {
  return { stage, text: textOf(requestOf(query)), outputTokens };
}

function sceneOf(setup: TracerSetup, clip: TracedClip): Scene {
  const { duration, cues } = clip;
  return { duration, cues, roster: ROSTER, observations: hasEvidence(setup, clip) ? OBSERVATIONS : [] };
}

function reasoningCalls({ tracing }: TracerSetup, scene: Scene, inquiry: Inquiry): StageCall[] {
  const { focus, recipients, given, rounds } = inquiry;
  const deriving = (appraisals: Appraisal[]): StageCall[] =>
    rounds.map((round) => textCall("derive", round(scene, appraisals, given), REPLY_TOKENS.derive));
  if (scene.observations.length === 0) return deriving([]);
  const soFar = { appraisals: APPRAISALS, behaviour: ["o1"] };
  return [
    textCall("appraise", tracing.appraise(scene, focus), REPLY_TOKENS.appraise),
    ...recipients.map((other) =>
      textCall("appraise", tracing.appraiseAs(other, scene, focus, soFar), REPLY_TOKENS.recipient),
    ),
    ...deriving(APPRAISALS),
  ];
}

function total(
  { stages }: TracerSetup,
  clips: number,
  calls: readonly StageCall[],
  replies: string,
): Estimate {
  return sumOfEstimates(
    TRACER_STAGES.map((stage) =>
      estimateOf(stages[stage].model, {
        clips,
        calls: calls.filter((call) => call.stage === stage),
        replies,
      }),
    ),
  );
}

/** The calls that read only text differ little between clips, so they are worded for one of middling length. */
export function estimateTracerDrafts(setup: TracerSetup, clips: readonly MeasuredClip[]): Estimate {
  const { tracing } = setup;
  const middling = clips.toSorted((a, b) => a.cues.length - b.cues.length)[Math.floor(clips.length / 2)];
  const scene = sceneOf(setup, middling ?? { duration: 0, cues: [] });
  const focus = { person: filler(6), start: 0, end: 1 };
  const given = { conclusions: [], values: {}, faults: [] };
  const episode = reasoningCalls(setup, scene, {
    focus,
    recipients: [filler(7)],
    given,
    rounds: tracing.draftRounds(focus),
  });
  const reasoning = [
    textCall("propose", tracing.propose(scene), REPLY_TOKENS.propose),
    ...Array.from({ length: EPISODES_A_CLIP }).flatMap(() => episode),
  ];
  const looking = clips.flatMap((clip) => [
    lookingCall(
      setup,
      clip,
      { stage: "roster", look: "glance", outputTokens: REPLY_TOKENS.roster },
      (footage) => tracing.roster(footage),
    ),
    ...observingCalls(setup, clip),
  ]);
  const replies = `A clip is taken to have ${EPISODES_A_CLIP} chains that each affect one other person, and each reply a typical length.`;
  const ofOneClip = total(setup, 1, reasoning, replies);
  return sumOfEstimates([total(setup, clips.length, looking, replies), ...clips.map(() => ofOneClip)]);
}

/** Questions that take the same calls are taken to be as long as the first of them. */
export function estimateTracerAnswers(
  setup: TracerSetup,
  asked: readonly { clip: MeasuredClip; lines: readonly AskedLine[] }[],
): Estimate {
  const { tracing } = setup;
  const worded = new Map<string, StageCall[]>();
  const calls = asked.flatMap(({ clip, lines }) => {
    const roster = tracing.peopleNamedIn(lines);
    const scene = sceneOf(setup, clip);
    const reasoning = lines.flatMap((line) => {
      const inquiry = tracing.inquiryOf(line, roster, clip.duration);
      if ("fault" in inquiry) return [];
      const kind = [
        line.task,
        inquiry.recipients.length,
        inquiry.rounds.length,
        scene.observations.length,
      ].join();
      const own = worded.get(kind) ?? reasoningCalls(setup, scene, inquiry);
      worded.set(kind, own);
      return own;
    });
    return [...observingCalls(setup, clip), ...reasoning];
  });
  const replies =
    "Each reply is taken to be of typical length. Questions on one chain share appraisals, so fewer calls are made.";
  return total(setup, asked.length, calls, replies);
}
