/** Files that someone has chosen, on a disk or in a browser. */
export interface Collection {
  /** Of the folder that the paths are relative to, where they do not begin with it. */
  name?: string;
  /** Every file, by its path with forward slashes. */
  sizes: ReadonlyMap<string, number>;
  /** Rejects with a message that is fit to show. */
  read(path: string, firstBytes?: number): Promise<Uint8Array>;
  /** Undefined where a video's length cannot be told. Rejects, likewise, for a file that is plainly no video. */
  secondsOf(path: string): Promise<number | undefined>;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
