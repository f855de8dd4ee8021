export function rect(x: number, y: number, width: number, height: number, fill: string, radius = 0): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}"/>`;
}

export function ellipse(x: number, y: number, radiusX: number, radiusY: number, fill: string): string {
  return `<ellipse cx="${x}" cy="${y}" rx="${radiusX}" ry="${radiusY}" fill="${fill}"/>`;
}

export function circle(x: number, y: number, radius: number, fill: string): string {
  return ellipse(x, y, radius, radius, fill);
}

export function ring(x: number, y: number, radius: number, colour: string, width: number): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
}

export function shape(path: string, fill: string): string {
  return `<path d="${path}" fill="${fill}"/>`;
}

export function stroke(path: string, colour: string, width: number): string {
  const style = `stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"`;
  return `<path d="${path}" fill="none" ${style}/>`;
}

export function group(transform: string, ...parts: string[]): string {
  return `<g transform="${transform}">${parts.join("")}</g>`;
}

export function placed(x: number, y: number, ...parts: string[]): string {
  return group(`translate(${x} ${y})`, ...parts);
}

/** The parts, and their reflection in x = 0. */
export function mirrored(...parts: string[]): string {
  return parts.join("") + group("scale(-1 1)", ...parts);
}

export function repeated(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join("");
}

/** `id` must be unique in the frame. */
export function clipped(id: string, path: string, ...parts: string[]): string {
  return `<clipPath id="${id}"><path d="${path}"/></clipPath><g clip-path="url(#${id})">${parts.join("")}</g>`;
}

/** Defines the fill `url(#id)`, running from top to bottom. */
export function gradient(id: string, ...colours: string[]): string {
  const stops = colours.map((colour, index) => {
    return `<stop offset="${index / (colours.length - 1)}" stop-color="${colour}"/>`;
  });
  return `<linearGradient id="${id}" x2="0" y2="1">${stops.join("")}</linearGradient>`;
}
