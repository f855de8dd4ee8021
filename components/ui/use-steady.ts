import { useCallback, useLayoutEffect, useMemo, useRef } from "react";

/** The same object for as long as it holds the same plain data, so that a memoized part is not rendered again. */
export function useSteadyData<Data extends object>(data: Data): Data {
  const json = JSON.stringify(data);
  return useMemo(() => JSON.parse(json) as Data, [json]);
}

/** The same function on every render, which calls the latest one. */
export function useSteadyHandler<Args extends unknown[]>(
  handler: ((...args: Args) => void) | undefined,
): ((...args: Args) => void) | undefined {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  const steady = useCallback((...args: Args) => latest.current?.(...args), []);
  return handler && steady;
}
