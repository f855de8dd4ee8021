import { decodeXML } from "entities";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { countLineEnds } from "../json-lines";
import type { Problem } from "../problem";

/** Names have no namespace prefix. Text keeps its entities, to be decoded once its tags are stripped. */
export interface XmlElement {
  name: string;
  line: number;
  attributes: Readonly<Partial<Record<string, string>>>;
  children: (XmlElement | string)[];
}

interface ParsedNode {
  [name: string]: unknown;
  [metadata: symbol]: { startIndex?: number } | undefined;
  ":@"?: Record<string, string>;
  "#text"?: string;
}

const METADATA = XMLParser.getMetaDataSymbol() as symbol;
const BARE_AMPERSAND = /&(?!#?\w{1,32};)/g;
const BARE_LESS_THAN = /<(?![\p{L}_/!?])/gu;

const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignorePiTags: true,
  processEntities: false,
  parseTagValue: false,
  trimValues: false,
  maxNestedTags: 64,
});

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

function toElements(text: string, nodes: readonly ParsedNode[]): XmlElement["children"] {
  let line = 1;
  let counted = 0;
  const convert = (node: ParsedNode): XmlElement | string => {
    const name = Object.keys(node).find((key) => key !== ":@") ?? "#text";
    if (name === "#text") return node[name] ?? "";
    const start = Math.max(counted, node[METADATA]?.startIndex ?? 0);
    line += countLineEnds(text.slice(counted, start));
    counted = start;
    const attributes = Object.entries(node[":@"] ?? {}).map(
      ([key, value]) => [localName(key), decodeXML(value)] as const,
    );
    return {
      name: localName(name),
      line,
      attributes: Object.fromEntries(attributes),
      children: (node[name] as ParsedNode[]).map(convert),
    };
  };
  return nodes.map(convert);
}

/** The root element. Nothing that a file declares is expanded or fetched. */
export function readXml(written: string): XmlElement | Problem {
  const refuse = (message: string, line?: number): Problem => ({ severity: "error", line, message });
  if (written.includes("<!ENTITY"))
    return refuse("This XML declares entities of its own, which are not read.");
  const text = written
    .replace(/^\s*<\?xml[^<>]*>/, (declaration) => declaration.replace(/[^\n]/g, ""))
    .replace(BARE_AMPERSAND, "&amp;")
    .replace(BARE_LESS_THAN, "&lt;")
    .replaceAll("<br>", "<br/>");

  // The parser alone would pass over a missing end tag, and the cues that went with it.
  // oxlint-disable-next-line typescript/no-deprecated -- the pinned parser still ships it, and a second package would add nothing
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { msg, line } = verdict.err;
    return /^(Invalid '\[|Unclosed tag)/.test(msg)
      ? refuse("This XML stops before its closing tags: the file may be cut short.")
      : refuse(`This is not valid XML: ${msg.slice(0, 200)}`, line);
  }
  try {
    const root = toElements(text, parser.parse(text) as ParsedNode[]).find(
      (node) => typeof node !== "string",
    );
    return root ?? refuse("This XML has no elements.");
  } catch (error) {
    return refuse(`This is not valid XML: ${error instanceof Error ? error.message.slice(0, 200) : ""}`);
  }
}

export function elementsIn(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => typeof child !== "string");
}

/** At any depth, in the order of the file. */
export function findAll(parent: XmlElement, name: string): XmlElement[] {
  return elementsIn(parent).flatMap((child) => (child.name === name ? [child] : findAll(child, name)));
}

export function textIn(parent: XmlElement): string {
  return parent.children.map((child) => (typeof child === "string" ? child : textIn(child))).join("");
}
