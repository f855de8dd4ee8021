export interface Timing {
  /** How often a worker looks at the queue, and tries a database that has gone away. */
  pollMs: number;
  /** How often it looks for runs that nobody holds. */
  sweepMs: number;
  /** Also how soon it learns that its run was cancelled. */
  heartbeatMs: number;
  /** How old a heartbeat may be before another worker takes the run. */
  leaseMs: number;
  /** The first wait after a provider's failure. Each further one doubles. */
  backOffMs: number;
}

export const TIMING: Timing = {
  pollMs: 500,
  sweepMs: 2000,
  heartbeatMs: 1000,
  leaseMs: 10_000,
  backOffMs: 2000,
};
