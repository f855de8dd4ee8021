import { countsOf, sum } from "@/lib/stats/statistic";

export interface TextOverlap {
  bleu: number;
  rouge1: number;
  rouge2: number;
  rougeL: number;
}

const BLEU_ORDERS = [1, 2, 3, 4];

/** As the benchmark has it, so a text in another script has no tokens. */
function tokensOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

function gramsOf(tokens: readonly string[], size: number): string[] {
  return tokens.slice(size - 1).map((_, start) => tokens.slice(start, start + size).join(" "));
}

/** Each counts as often as both have it. */
function sharedCount(a: readonly string[], b: readonly string[]): number {
  const inB = countsOf(b);
  return sum(Array.from(countsOf(a), ([gram, count]) => Math.min(count, inB.get(gram) ?? 0)));
}

function longestCommonLength(a: readonly string[], b: readonly string[]): number {
  const lengths = new Uint32Array(b.length + 1);
  for (const token of a) {
    let diagonal = 0;
    for (let at = 1; at <= b.length; at++) {
      const above = lengths[at] ?? 0;
      lengths[at] = token === b[at - 1] ? diagonal + 1 : Math.max(above, lengths[at - 1] ?? 0);
      diagonal = above;
    }
  }
  return lengths[b.length] ?? 0;
}

/** From what two lists share and their two lengths together. */
export function f1Of(shared: number, bothLengths: number): number {
  return shared === 0 ? 0 : (2 * shared) / bothLengths;
}

/** BLEU-4 without smoothing (Papineni et al. 2002), and the F1 of ROUGE-1, -2 and -L (Lin 2004). */
export function textOverlap(referenceText: string, answerText: string): TextOverlap {
  const [reference, answer] = [tokensOf(referenceText), tokensOf(answerText)];
  const orders = BLEU_ORDERS.map((size) => {
    const [wanted, given] = [gramsOf(reference, size), gramsOf(answer, size)];
    const shared = sharedCount(wanted, given);
    return { precision: shared && shared / given.length, f1: f1Of(shared, wanted.length + given.length) };
  });
  const precisions = orders.reduce((product, { precision }) => product * precision, 1);
  const brevity = Math.exp(Math.min(0, 1 - reference.length / answer.length));
  return {
    bleu: precisions === 0 ? 0 : brevity * precisions ** (1 / orders.length),
    rouge1: orders[0]?.f1 ?? 0,
    rouge2: orders[1]?.f1 ?? 0,
    rougeL: f1Of(longestCommonLength(reference, answer), reference.length + answer.length),
  };
}
