import type { PromptOverrides } from "@/lib/protocols/prompt-text";
import type { ProtocolSettings } from "@/lib/protocols/protocol";
import type { Tracing } from "@/lib/protocols/tracing";
import { appraiseQuery, recipientQuery } from "./appraise";
import { flagsOf } from "./flags";
import { attributeQuery, observeQuery, rosterQuery } from "./observe";
import { TRACER_VERSION } from "./prompts";
import { draftRounds, proposeQuery } from "./propose";
import { answerOf, inquiryOf, peopleNamedIn } from "./question";

/** TRACER, from TRACE (Li et al. 2026, arXiv 2610.11410). The prompts and its use for drafting are ours. */
export function tracing(settings: ProtocolSettings, overrides: PromptOverrides = {}): Tracing {
  const phrasing = { settings, overrides };
  return {
    promptVersion: TRACER_VERSION,
    roster: (...given) => rosterQuery(phrasing, ...given),
    attribute: (...given) => attributeQuery(phrasing, ...given),
    observe: (...given) => observeQuery(phrasing, ...given),
    propose: (...given) => proposeQuery(phrasing, ...given),
    draftRounds: (...given) => draftRounds(phrasing, ...given),
    appraise: (...given) => appraiseQuery(phrasing, ...given),
    appraiseAs: (...given) => recipientQuery(phrasing, ...given),
    inquiryOf: (...given) => inquiryOf(phrasing, ...given),
    flagsOf,
    peopleNamedIn,
    answerOf,
  };
}
