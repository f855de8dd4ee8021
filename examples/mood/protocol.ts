import { studyProtocol } from "@/lib/protocols/study-protocol";

const MOODS = ["Gloomy", "Neutral", "Cheerful"].map((label, index) => ({ id: String(index - 1), label }));

export const mood = studyProtocol({
  id: "mood",
  version: 1,
  name: "Mood of messages",
  about: "People say how the writer of a message feels, and then why they think so.",
  nouns: { item: "message", rater: "reader" },
  procedure: { medium: "text", isInSteps: true, isConcealed: true, peoplePerItem: 2 },
  optional: ["reason"],
  form: () => [
    {
      key: "feeling",
      title: "Feeling",
      groups: [
        {
          fields: [
            {
              key: "mood",
              kind: "choice",
              options: MOODS,
              ordered: true,
              label: "Mood",
              help: "How does the writer feel?",
            },
          ],
        },
      ],
    },
    {
      key: "grounds",
      title: "Grounds",
      groups: [{ fields: [{ key: "reason", kind: "text", label: "Reason", help: "Which words tell you?" }] }],
    },
  ],
});
