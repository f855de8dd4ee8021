import type { Field } from "@/lib/protocols/field";
import type { Obstacle } from "@/lib/protocols/readiness";
import { type Annotation, unjudgedFields } from "@/lib/protocols/verdict";

/** A field of an episode. With no field, the keyboard is on Submit. */
export interface Place {
  episodeId: string | null;
  field: string | null;
}

export function stepFrom(place: Place, fields: readonly Field[], step: 1 | -1): Place {
  const index = place.field === null ? fields.length : fields.findIndex(({ key }) => key === place.field);
  const field = fields[Math.max(0, Math.min(fields.length - 1, index + step))];
  return { ...place, field: field?.key ?? null };
}

export function entryTo(annotation: Annotation, fields: readonly Field[]): Place {
  return {
    episodeId: annotation.id,
    field: (unjudgedFields(fields, annotation)[0] ?? fields[0])?.key ?? null,
  };
}

/** The next drafted field without a verdict, then whatever else is unfinished, in this episode first; then Submit. */
export function nextUnfinished(
  place: Place,
  annotation: Annotation,
  fields: readonly Field[],
  findObstacles: () => readonly Obstacle[],
): Place {
  const below = fields.slice(fields.findIndex(({ key }) => key === place.field) + 1);
  const [unjudged] = annotation.rejection === null ? unjudgedFields(below, annotation) : [];
  if (unjudged) return { ...place, field: unjudged.key };
  const obstacles = findObstacles();
  const obstacle = obstacles.find(({ episodeId }) => episodeId === annotation.id) ?? obstacles[0];
  return obstacle ? placeOf(obstacle, fields) : { ...place, field: null };
}

export function placeOf({ episodeId, field }: Obstacle, fields: readonly Field[]): Place {
  return { episodeId, field: field ?? fields[0]?.key ?? null };
}
