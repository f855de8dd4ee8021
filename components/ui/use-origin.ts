import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => undefined;

/** The site's address as this browser has it, which the server cannot know behind a tunnel. Undefined until then. */
export function useOrigin(): string | undefined {
  return useSyncExternalStore(
    never,
    () => location.origin,
    () => undefined,
  );
}
