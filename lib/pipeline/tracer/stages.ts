import type { Appraisal } from "@/lib/protocols/reasoning";
import type { Derivation, Focus, Footage, Inquiry, Query, Scene } from "@/lib/protocols/tracing";
import { consult, type Trace } from "./consult";
import { footageFor, type Look, picturesFor, type TracedClip } from "./pictures";

/* Each call follows from the clip and the replies before it. So work that is begun again finds its replies stored. */

async function lookAt<T>(
  trace: Trace,
  { stage, look, clip }: { stage: "roster" | "observe"; look: Look; clip: TracedClip },
  queryFor: (footage: Footage) => Query<T>,
): Promise<T> {
  const { model } = trace.tracer.stages[stage];
  const { parts, warning } = await picturesFor(model, clip, look, trace.signal);
  if (warning) trace.warnings.add(`${model.name}: ${warning}`);
  return consult(trace, stage, queryFor(footageFor(model, clip)), parts);
}

export function findRoster(trace: Trace, clip: TracedClip): Promise<string[]> {
  return lookAt(trace, { stage: "roster", look: "glance", clip }, (footage) =>
    trace.tracer.tracing.roster(footage),
  );
}

/** With neither picture nor subtitles there is nothing to observe, and no call is made. */
export async function observe(trace: Trace, clip: TracedClip, roster: readonly string[]): Promise<Scene> {
  const { tracing, stages } = trace.tracer;
  const { duration, cues, picture } = footageFor(stages.observe.model, clip);
  if (picture === "none" && cues.length === 0) return { duration, cues, roster, observations: [] };
  const attribution = await lookAt(trace, { stage: "observe", look: "glance", clip }, (footage) =>
    tracing.attribute(footage, roster),
  );
  const observations = await lookAt(trace, { stage: "observe", look: "watch", clip }, (footage) =>
    tracing.observe(footage, roster, attribution),
  );
  return { duration, cues, roster, observations };
}

export function propose(trace: Trace, scene: Scene): Promise<Inquiry[]> {
  return consult(trace, "propose", trace.tracer.tracing.propose(scene));
}

/** From the position of the person in focus, and then of each recipient. */
export async function appraise(
  trace: Trace,
  scene: Scene,
  focus: Focus,
  recipients: readonly string[] = [],
): Promise<Appraisal[]> {
  if (scene.observations.length === 0) return [];
  const { tracing } = trace.tracer;
  let appraised = await consult(trace, "appraise", tracing.appraise(scene, focus));
  for (const recipient of recipients) {
    appraised = await consult(trace, "appraise", tracing.appraiseAs(recipient, scene, focus, appraised));
  }
  return appraised.appraisals;
}

export async function appraiseAndDerive(
  trace: Trace,
  scene: Scene,
  { focus, recipients, given, rounds }: Inquiry,
): Promise<{ appraisals: Appraisal[]; derivation: Derivation }> {
  const appraisals = await appraise(trace, scene, focus, recipients);
  let derivation = given;
  for (const round of rounds)
    derivation = await consult(trace, "derive", round(scene, appraisals, derivation));
  return { appraisals, derivation };
}
