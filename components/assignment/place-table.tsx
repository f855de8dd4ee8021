import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { BoardPage } from "@/lib/pipeline/assignment/board";
import { Badge } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { PlaceChip } from "./place-chip";

interface Props {
  projectId: string;
  clips: BoardPage["clips"];
  selected: readonly string[];
  onSelect: (ids: string[]) => void;
  onChange: (call: () => Promise<unknown>) => void;
}

export function PlaceTable({ projectId, clips, selected, onSelect, onChange }: Props): ReactNode {
  const isAll = clips.every(({ id }) => selected.includes(id));
  const toggle = (id: string): void =>
    onSelect(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);
  return (
    <table className="w-full text-sm">
      <thead>
        <tr className="text-left text-xs text-muted *:px-3 *:py-2.5 *:font-medium">
          <td className="w-10">
            <input
              type="checkbox"
              aria-label="Select all"
              className="block size-4"
              checked={isAll}
              onChange={() => onSelect(isAll ? [] : clips.map(({ id }) => id))}
            />
          </td>
          <th>Clip</th>
          <th>Places</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {clips.map(({ id, key, isPilot, places }) => (
          <tr key={id} className="border-t *:px-3 *:py-2">
            <td>
              <input
                type="checkbox"
                aria-label={`Select ${key}`}
                className="block size-4"
                checked={selected.includes(id)}
                onChange={() => toggle(id)}
              />
            </td>
            <th scope="row" className="text-left font-medium">
              <span className="user-text">{key}</span> {isPilot && <Badge>Pilot</Badge>}
            </th>
            <td>
              <ul className="flex flex-wrap gap-1.5">
                {places.map((place) => (
                  <PlaceChip
                    key={place.n}
                    place={place}
                    isRemovable={places.some((other) => other !== place && !other.measureOnly)}
                    onRequeue={() => onChange(() => api("POST", `/items/${id}/places/${place.n}/requeue`))}
                    onRemove={() => onChange(() => api("DELETE", `/items/${id}/places/${place.n}`))}
                  />
                ))}
              </ul>
            </td>
            <td className="text-right">
              {places.some(({ state }) => state === "submitted") && (
                <ButtonLink small prefetch={false} href={`/projects/${projectId}/review?item=${id}`}>
                  See answers
                </ButtonLink>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
