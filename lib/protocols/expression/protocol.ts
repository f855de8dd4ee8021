import { capitalized } from "@/lib/formats/count";
import type { Fact, JsonObject } from "../protocol";
import { studyProtocol } from "../study-protocol";
import { FORM } from "./fields";
import { checkRating, followMatch, narrowByMatch } from "./rules";
import { EMOTION_DEFINITIONS } from "./vocabulary";

/** All that a rater, person or model, is told of a video. */
export function briefOf({ target_emotion: emotion }: JsonObject): Fact[] {
  if (typeof emotion !== "string") return [];
  const definition = EMOTION_DEFINITIONS.get(emotion);
  return [
    { label: "Target emotion", text: capitalized(emotion) },
    ...(definition ? [{ label: "Definition", text: definition }] : []),
  ];
}

/** The ratings of EmoTrace-Bench (Wang et al. 2026, arXiv 2610.15452). */
export const expression = studyProtocol({
  id: "expression",
  version: 1,
  name: "Expression ratings",
  about:
    "People and a model judge rate, blind, whether generated videos show the emotion that was asked for.",
  nouns: { item: "video", rater: "rater" },
  procedure: { medium: "video", isInSteps: false, isConcealed: true, peoplePerItem: 1 },
  form: () => FORM,
  brief: briefOf,
  rules: checkRating,
  narrow: narrowByMatch,
  follow: followMatch,
});
