import { monitorEventLoopDelay } from "node:perf_hooks";
import { takingTurns } from "@/lib/pipeline/agreement/give-way";
import { pairedBootstrap, type ScoreTable } from "@/lib/stats/paired-bootstrap";
import { seededRandom } from "@/lib/stats/random";
import { percentile, rounded } from "./figures";

/** The size of the published benchmark: 3,746 pairs. */
const PAIRS_BY_TASK = { T1: 919, T2: 401, T3: 795, T4: 1123, T5: 508 };
const CLIPS = 646;
const MODELS = 15;
const REPEATS = 3;

export interface BootstrapFigures {
  /** 10,000 resamples, with all intervals and the 105 comparisons. The median of three. */
  bootstrap_ms: number;
  /** How long other work had to wait for its turn meanwhile, at the 99th percentile. */
  bootstrap_wait_p99_ms: number;
}

function randomTable(): ScoreTable {
  const random = seededRandom("bootstrap");
  const questions = Object.entries(PAIRS_BY_TASK).flatMap(([group, length]) =>
    Array.from({ length }, () => ({ group, cluster: String(Math.floor(random() * CLIPS)) })),
  );
  return {
    clusters: Array.from({ length: CLIPS }, (_, clip) => String(clip)),
    questions,
    scores: Array.from({ length: MODELS }, () => questions.map(random)),
  };
}

export async function measureBootstrap(): Promise<BootstrapFigures> {
  const table = randomTable();
  const waits = monitorEventLoopDelay({ resolution: 1 });
  const times: number[] = [];
  waits.enable();
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const start = performance.now();
    await pairedBootstrap(table, { giveWay: takingTurns() });
    times.push(performance.now() - start);
  }
  waits.disable();
  return {
    bootstrap_ms: rounded(percentile(times, 0.5), 0),
    bootstrap_wait_p99_ms: rounded(waits.percentile(99) / 1e6),
  };
}
