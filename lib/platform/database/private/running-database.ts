export interface RunningDatabase {
  url: string;
  /** Resolves with the cause if it ends without having been stopped. */
  failed: Promise<string>;
  stop(): Promise<void>;
}
