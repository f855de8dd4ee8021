/** One subtitle line. Times are in seconds. */
export interface Cue {
  start: number;
  end: number;
  text: string;
  speaker?: string;
}
