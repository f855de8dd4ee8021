import { useSearchParams } from "next/navigation";

/** A choice that is kept in the address, so that every view can be linked to. */
export function useChoice(name: string): [chosen: string | undefined, choose: (value: string) => void] {
  const chosen = useSearchParams().get(name) ?? undefined;
  function choose(value: string): void {
    const search = new URLSearchParams(window.location.search);
    search.set(name, value);
    window.history.replaceState(null, "", `?${search.toString()}`);
  }
  return [chosen, choose];
}
