import { escapeUTF8 } from "entities/escape";
import { writeCsv } from "@/lib/formats/csv";
import { type Chart, tableOf } from "./chart";
import { draw } from "./draw";
import { COLOURS, FONT_SIZE, type Shape, shortened, textAt } from "./shapes";

const WIDTH = 640;
const PADDING = 16;
const NOT_IN_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function escaped(text: string): string {
  return escapeUTF8(text.replace(NOT_IN_XML, "\uFFFD"));
}

/** With its colour spelled out, since not every drawing program knows `currentColor`. */
function element({ tag, colour, attributes, text = "", tooltip }: Shape): string {
  const all: Shape["attributes"] = { fill: "currentColor", ...attributes };
  const written = Object.entries(all).map(([name, value]) => {
    const plain = typeof value === "number" ? String(Number(value.toFixed(2))) : value;
    const svgName = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return `${svgName}="${escaped(plain === "currentColor" ? COLOURS[colour].print : plain)}"`;
  });
  const title = tooltip === undefined || tooltip === text ? "" : `<title>${escaped(tooltip)}</title>`;
  return `<${tag} ${written.join(" ")}>${escaped(text)}${title}</${tag}>`;
}

/** A file that needs no stylesheet, script or font of ours. */
export function chartSvg(chart: Chart): string {
  const inner = WIDTH - 2 * PADDING;
  const { height, shapes } = draw(chart, inner);
  const title = textAt(shortened(chart.title, inner * 0.8), PADDING, 24, "start", "ink");
  const heading = [{ ...title, attributes: { ...title.attributes, fontSize: 15, fontWeight: 600 } }];
  const note = chart.note ? [textAt(shortened(chart.note, inner), PADDING, 44)] : [];
  const top = chart.note ? 60 : 42;
  const fullHeight = top + height + PADDING;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${fullHeight}" viewBox="0 0 ${WIDTH} ${fullHeight}" role="img" font-family="Inter, Helvetica, Arial, sans-serif" font-size="${FONT_SIZE}">`,
    `<title>${escaped(chart.title)}</title>`,
    `<rect width="${WIDTH}" height="${fullHeight}" fill="#fff"/>`,
    ...[...heading, ...note].map(element),
    `<g transform="translate(${PADDING} ${top})">`,
    ...shapes.map(element),
    "</g>",
    "</svg>\n",
  ].join("\n");
}

export function chartCsv(chart: Chart): string {
  return writeCsv(tableOf(chart), { bom: true });
}
