import type { Answers } from "@/lib/protocols/answers";
import { sameEvidence } from "@/lib/protocols/answers";
import type { Change, ChangeOf } from "@/lib/protocols/edit";
import { fixesOf } from "@/lib/protocols/track-fixes";

/** A change as the form asks for it. The sheet adds the version that a verdict was made on. */
export type Intent =
  | Exclude<Change, ChangeOf<"verdict" | "submit" | "skip" | "activity">>
  | Omit<ChangeOf<"verdict">, "basedOn">;

/** The reason under which an added episode is taken away again. */
export const REMOVED = "Removed by the person who added it";

/** What takes `intent` back, given the answers before it. */
export function inverseOf(intent: Intent, answers: Answers): Intent[] {
  const annotation = answers.annotations.find(({ id }) => "episodeId" in intent && id === intent.episodeId);
  const person = answers.roster.find(({ id }) => "id" in intent && id === intent.id);
  switch (intent.type) {
    case "verdict": {
      const { together, ...alone } = intent;
      return [{ ...alone, verdict: annotation?.verdicts[intent.field] ?? null }];
    }
    case "evidence": {
      const cited =
        annotation?.evidence[intent.field]?.some((each) => sameEvidence(each, intent.evidence)) ?? false;
      return [{ ...intent, cited }];
    }
    case "addEpisode":
      return [{ type: "rejectEpisode", episodeId: intent.episodeId, reason: REMOVED }];
    case "rejectEpisode":
      return [{ ...intent, reason: annotation?.rejection ?? null }];
    case "addPerson":
      return [];
    case "renamePerson":
      return person ? [{ ...intent, label: person.label }] : [];
    case "mergePerson":
      return [{ ...intent, into: person?.mergedInto ?? null }];
    case "fixLine": {
      const fixed = fixesOf(answers.trackFixes, intent.trackId).lines.find(
        ({ line }) => line === intent.line,
      );
      return [{ ...intent, cue: fixed?.cue ?? null }];
    }
    case "shiftTrack":
      return [{ ...intent, offset: fixesOf(answers.trackFixes, intent.trackId).offset }];
    case "unsuitable":
      return [{ ...intent, reason: answers.unsuitable }];
  }
}
