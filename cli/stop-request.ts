/** How long a process may take to end by itself once it has been asked to. */
const STOP_DEADLINE_MS = 15_000;

let request: Promise<undefined> | undefined;

/** Resolves when the process that started this one over a channel has ended, even by `kill -9`. */
export function parentGone(): Promise<undefined> {
  return new Promise((resolve) => {
    if (!process.send) return;
    if (!process.connected) resolve(undefined);
    process.once("disconnect", () => resolve(undefined));
    process.channel?.unref();
  });
}

/** Repeats are ignored: Ctrl-C arrives once from the terminal and once more through npm. */
export function stopSignal(): Promise<undefined> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve(undefined));
  });
}

/** For a process that runs until it is told to stop. From the first call on, ending is the caller's job. */
export function stopRequest(): Promise<undefined> {
  if (request) return request;
  // The terminal may have gone, or the log's disk be full.
  process.stderr.on("error", () => undefined);
  request = Promise.race([stopSignal(), parentGone()]).then(() => {
    setTimeout(() => process.exit(1), STOP_DEADLINE_MS).unref();
    return undefined;
  });
  return request;
}
