import type { Drafted } from "../drafting/store-drafts";
import type { Trace } from "./consult";
import { footageFor, type TracedClip } from "./pictures";
import { appraiseAndDerive, findRoster, observe, propose } from "./stages";

export async function draftByTracer(trace: Trace, clip: TracedClip): Promise<Drafted> {
  const { tracing, stages } = trace.tracer;
  const scene = await observe(trace, clip, await findRoster(trace, clip));
  const episodes = [];
  for (const inquiry of await propose(trace, scene)) {
    const { appraisals, derivation } = await appraiseAndDerive(trace, scene, inquiry);
    const { values, conclusions } = derivation;
    episodes.push({
      values,
      reasoning: { appraisals, conclusions, flags: tracing.flagsOf(derivation, clip.cues) },
    });
  }
  return {
    roster: scene.roster.map((label) => ({ id: label, label })),
    observations: scene.observations,
    episodes,
    heardSound: footageFor(stages.observe.model, clip).picture === "video",
  };
}
