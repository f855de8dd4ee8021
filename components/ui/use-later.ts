import { useEffect, useState } from "react";

const RETRY_MS = 3000;
const loaded = new WeakMap<() => Promise<unknown>, unknown>();

/**
 * A module that loads after the first paint. Unlike `React.lazy` it never throws: offline, the screen goes on
 * without it, and it comes when the connection does. `load` must be the same function on every render.
 */
export function useLater<Module>(load: () => Promise<Module>): Module | undefined {
  const [module, setModule] = useState(loaded.get(load) as Module | undefined);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function attempt(): Promise<void> {
      try {
        const value = await load();
        loaded.set(load, value);
        setModule(() => value);
      } catch {
        timer = setTimeout(() => void attempt(), RETRY_MS);
      }
    }
    const frame = requestAnimationFrame(() => (timer = setTimeout(() => void attempt())));
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [load]);
  return module;
}
