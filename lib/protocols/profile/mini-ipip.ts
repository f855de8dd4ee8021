/*
 * The Mini-IPIP (Donnellan, Oswald, Baird and Lucas 2006, Psychological Assessment 18(2), 192–203), in its published
 * order. Its items are from the International Personality Item Pool, which is in the public domain.
 */

/** The scale's fifth trait, Intellect/Imagination, is its measure of openness. */
const TRAITS = ["extraversion", "agreeableness", "conscientiousness", "neuroticism", "openness"] as const;
export type Trait = (typeof TRAITS)[number];

export const ACCURACIES = [
  "Very inaccurate",
  "Moderately inaccurate",
  "Neither accurate nor inaccurate",
  "Moderately accurate",
  "Very accurate",
];

export const STATEMENTS: readonly { text: string; trait: Trait; isReversed?: true }[] = [
  { text: "I am the life of the party.", trait: "extraversion" },
  { text: "I sympathize with others' feelings.", trait: "agreeableness" },
  { text: "I get chores done right away.", trait: "conscientiousness" },
  { text: "I have frequent mood swings.", trait: "neuroticism" },
  { text: "I have a vivid imagination.", trait: "openness" },
  { text: "I don't talk a lot.", trait: "extraversion", isReversed: true },
  { text: "I am not interested in other people's problems.", trait: "agreeableness", isReversed: true },
  {
    text: "I often forget to put things back in their proper place.",
    trait: "conscientiousness",
    isReversed: true,
  },
  { text: "I am relaxed most of the time.", trait: "neuroticism", isReversed: true },
  { text: "I am not interested in abstract ideas.", trait: "openness", isReversed: true },
  { text: "I talk to a lot of different people at parties.", trait: "extraversion" },
  { text: "I feel others' emotions.", trait: "agreeableness" },
  { text: "I like order.", trait: "conscientiousness" },
  { text: "I get upset easily.", trait: "neuroticism" },
  { text: "I have difficulty understanding abstract ideas.", trait: "openness", isReversed: true },
  { text: "I keep in the background.", trait: "extraversion", isReversed: true },
  { text: "I am not really interested in others.", trait: "agreeableness", isReversed: true },
  { text: "I make a mess of things.", trait: "conscientiousness", isReversed: true },
  { text: "I seldom feel blue.", trait: "neuroticism", isReversed: true },
  { text: "I do not have a good imagination.", trait: "openness", isReversed: true },
];

/** From 1 to 5 for each statement, or null where it was left out. */
export type Accuracies = readonly (number | null)[];

function scoreOf(trait: Trait, answers: Accuracies): number | null {
  const points: number[] = [];
  for (const [index, statement] of STATEMENTS.entries()) {
    if (statement.trait !== trait) continue;
    const answer = answers[index] ?? null;
    if (answer === null) return null;
    points.push(statement.isReversed ? ACCURACIES.length + 1 - answer : answer);
  }
  return points.reduce((sum, each) => sum + each) / points.length;
}

/** Each trait's mean from 1 to 5, or null where one of its four statements was left out. */
export function traitScores(answers: Accuracies): Record<string, number | null> {
  return Object.fromEntries(TRAITS.map((trait) => [trait, scoreOf(trait, answers)]));
}
