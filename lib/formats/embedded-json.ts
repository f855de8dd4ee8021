/** The outermost `{…}` stretches. One that never closes runs to the end, so that nothing inside it counts. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === "\\") index++;
      else if (character === '"') inString = false;
    } else if (character === '"') {
      inString = depth > 0;
    } else if (character === "{") {
      if (depth++ === 0) start = index;
    } else if (character === "}" && depth > 0 && --depth === 0) {
      objects.push(text.slice(start, index + 1));
    }
  }
  const rest = text.slice(start);
  return depth > 0 && /^{\s*"/.test(rest) ? [...objects, rest] : objects;
}

/** What may be JSON objects in a text. Fences are read on their own too, since a stray brace in prose would hide them. */
export function embeddedObjects(text: string): string[] {
  const fenced = [...text.matchAll(/```(?:json)?([^]*?)```/gi)].flatMap(([, inside = ""]) =>
    objectsIn(inside),
  );
  return [...fenced, ...objectsIn(text)];
}
