/** How a text study has its items written by participants. */
export interface Writing {
  /** What authors are asked to write, in Markdown, unless a link has words of its own. */
  prompt: string;
  /** The shortest text that a new link takes. */
  minWords: number;
  /** Tells a model what a full text covers, so that it can ask an author for what theirs lacks. */
  followUp: string;
}
