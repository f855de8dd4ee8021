import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { MarkdownView } from "./markdown-view";

function html(text: string): string {
  return renderToStaticMarkup(createElement(MarkdownView, { text }));
}

function tagsIn(text: string): string[] {
  return Array.from(html(text).matchAll(/<(\w+)/g), ([, tag]) => tag).slice(1);
}

test("headings, lists, emphasis and tables are rendered", () => {
  expect(tagsIn("# 规则\n\n- **one**\n- `two`\n\n| a |\n| - |\n| b |")).toEqual(
    "h1 ul li strong li code table thead tr th tbody tr td".split(" "),
  );
});

test.each([
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  "<iframe src=x></iframe>",
  "<div style=position:fixed>over</div>",
  "Write <name> for a <b>person</b>.",
  "<!-- a note -->",
])("raw HTML stays text: %s", (text) => {
  expect(tagsIn(text)).toEqual(["p"]);
  expect(html(text)).toContain(text.replaceAll("<", "&lt;").replaceAll(">", "&gt;"));
});

test.each([
  ["[paper](https://example.org/a?b=1)", "https://example.org/a?b=1"],
  ["[paper][1]\n\n[1]: http://example.org", "http://example.org"],
  ["See https://example.org/a.", "https://example.org/a"],
  ["[ask](mailto:lead@example.org)", "mailto:lead@example.org"],
])("a web or mail link opens in a new tab: %s", (text, address) => {
  expect(html(text)).toContain(`<a href="${address}" target="_blank" rel="noopener noreferrer"`);
});

test.each([
  "javascript:alert(1)",
  "JaVaScRiPt:alert(1)",
  "&#106;avascript:alert(1)",
  "data:text/html,x",
  "file:///notes.txt",
  "//example.org",
  "/api/v1/projects",
])("any other link is only its words: %s", (address) => {
  expect(html(`[words](${address})`)).toBe('<div class="markdown"><p>words</p></div>');
});

test.each([
  "![a smile](https://example.org/a.png)",
  "![a smile][1]\n\n[1]: https://example.org/a.png",
  "[![a smile](https://example.org/a.png)](https://example.org)",
])("an image is one link, and is not fetched: %s", (text) => {
  expect(tagsIn(text)).toEqual(["p", "a"]);
  expect(html(text)).toContain("Image: a smile");
});

test("text between rules at the top is not taken for front matter and hidden", () => {
  expect(html("---\nNote: rate the feeling\n\n---\n\nMore")).toContain("Note: rate the feeling");
});
