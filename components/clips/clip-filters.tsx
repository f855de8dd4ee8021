"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { ItemFilter } from "@/lib/pipeline/overview/item-filter";
import type { Overview } from "@/lib/pipeline/overview/overview";
import type { ItemStage } from "@/lib/pipeline/overview/stages";
import type { Facet } from "@/lib/protocols/screener";
import { FilterLinks } from "./filter-links";
import { STAGES } from "./stages";

const TYPING_PAUSE_MS = 250;

const ONLY: Readonly<Record<NonNullable<ItemFilter["only"]>, string>> = {
  failures: "With a failure",
  skipped: "Skipped by someone",
  no_subtitles: "Without subtitles",
};

function keyIn<Key extends string>(
  table: Readonly<Record<Key, unknown>>,
  key: string | null,
): Key | undefined {
  return key !== null && Object.hasOwn(table, key) ? (key as Key) : undefined;
}

/** The address holds the filter, so that it can be shared and survives a reload. What it does not know is passed over. */
export function useClipFilter(): ItemFilter {
  const search = useSearchParams();
  const textOf = (name: string): string | undefined => {
    const text = search.get(name)?.trim();
    return text === "" ? undefined : text;
  };
  return {
    stage: keyIn(STAGES, search.get("stage")),
    q: textOf("q"),
    only: keyIn(ONLY, search.get("only")),
    metadata: textOf("metadata"),
  };
}

function addressOf(filter: Partial<Record<keyof ItemFilter, string>>): string {
  return `?${new URLSearchParams(Object.entries(filter).filter(([, value]) => value)).toString()}`;
}

function SearchBox({ filter }: { filter: ItemFilter }): ReactNode {
  const { q = "" } = filter;
  const [typed, setTyped] = useState(q);
  const [sent, setSent] = useState(q);
  const [seen, setSeen] = useState(q);
  if (q !== seen) {
    setSeen(q);
    // The address changed by other means than typing, such as the Back button.
    if (q !== sent) setTyped(q);
  }
  const send = useEffectEvent(() => {
    setSent(typed.trim());
    if (typed.trim() !== q) history.replaceState(null, "", addressOf({ ...filter, q: typed.trim() }));
  });
  useEffect(() => {
    const timer = setTimeout(() => send(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      dir="auto"
      aria-label="Search ids and subtitles"
      placeholder="Search ids and subtitles"
      maxLength={200}
      value={typed}
      onChange={(event) => setTyped(event.target.value)}
      className="control h-8 min-w-48 flex-1"
    />
  );
}

interface Props {
  filter: ItemFilter;
  overview: Overview;
  facets: readonly Facet[];
  /** At the end of the row. */
  children: ReactNode;
}

export function ClipFilters({ filter, overview, facets, children }: Props): ReactNode {
  const { stage, only = "", metadata = "" } = filter;
  const change = (name: keyof ItemFilter, value: string): void =>
    history.pushState(null, "", addressOf({ ...filter, [name]: value }));
  const present = (Object.keys(STAGES) as ItemStage[]).filter(
    (each) => overview.stages[each] > 0 || each === stage,
  );
  const links = [undefined, ...present].map((each) => ({
    name: each ? STAGES[each].name : "All",
    count: each ? overview.stages[each] : overview.items,
    href: addressOf({ ...filter, stage: each }),
    isCurrent: each === stage,
  }));
  const isListed = facets.some(({ key, options }) =>
    options.some((option) => `${key}:${option}` === metadata),
  );

  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap gap-2">
        <SearchBox filter={filter} />
        <select
          aria-label="Show only"
          value={only}
          onChange={(event) => change("only", event.target.value)}
          className="control h-8 w-auto"
        >
          <option value="">Any clip</option>
          {Object.entries(ONLY).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
        <select
          aria-label="Metadata"
          value={metadata}
          onChange={(event) => change("metadata", event.target.value)}
          className="control h-8 w-auto max-w-64"
        >
          <option value="">Any {facets.map(({ name }) => name.toLowerCase()).join(" or ")}</option>
          {metadata && !isListed && <option>{metadata}</option>}
          {facets.map(({ key, name, options }) => (
            <optgroup key={key} label={name}>
              {options.map((option) => (
                <option key={option} value={`${key}:${option}`}>
                  {option}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        {children}
      </div>
      <FilterLinks label="Stage" links={links} />
    </div>
  );
}
