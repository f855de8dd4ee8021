import { Presets, SingleBar } from "cli-progress";
import { printNote } from "./output";

interface Standing {
  verb: string;
  done: number;
  total: number;
  /** Follows the count. */
  remark?: string;
}

export interface Progress {
  show(standing: Standing): void;
  close(): void;
}

/** So that a thousand clips do not fill a log with a thousand lines. */
const MAX_COUNT_LINES = 20;

function statusOf({ done, total, remark = "" }: Standing): string {
  return `${done}/${total}${remark.replace(/\p{Cc}/gu, " ")}`;
}

function bar(): Progress {
  const options = { format: "{verb} {bar} {status}", barsize: 24, linewrap: true, stream: process.stderr };
  const drawn = new SingleBar(options, Presets.shades_classic);
  return {
    show(standing) {
      const values = { verb: standing.verb, status: statusOf(standing) };
      if (drawn.isActive) drawn.update(standing.done, values);
      else drawn.start(standing.total, standing.done, values);
    },
    close: () => drawn.stop(),
  };
}

function lines(): Progress {
  let last = "";
  return {
    show(standing) {
      const { verb, done, total, remark = "" } = standing;
      const news = `${Math.floor((done * MAX_COUNT_LINES) / total)} ${remark}`;
      if (news !== last) printNote(`${verb} ${statusOf(standing)}`);
      last = news;
    },
    close: () => undefined,
  };
}

/** On standard error: a bar on a terminal, and otherwise a line now and then. */
export function startProgress(): Progress {
  return process.stderr.isTTY ? bar() : lines();
}

export async function withProgress<T>(
  verb: string,
  work: (show: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  const progress = startProgress();
  try {
    return await work((done, total) => progress.show({ verb, done, total }));
  } finally {
    progress.close();
  }
}
