import Markdown, { type MarkdownToJSX } from "markdown-to-jsx/react";
import { createContext, type ReactNode, use } from "react";

const OUTWARD_ADDRESS = /^(?:https?:\/\/|mailto:)/i;

const InsideLink = createContext(false);

/** In a new tab, so that the clip being worked on stays open. */
function OutwardLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (use(InsideLink) || !href || !OUTWARD_ADDRESS.test(href)) return children;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer" className="link">
      <InsideLink value>{children}</InsideLink>
    </a>
  );
}

/** Fetching an image would tell its host who reads the guidelines, and when. */
function ImageLink({ src, alt }: { src?: string; alt?: string }): ReactNode {
  return <OutwardLink href={src}>{alt ? `Image: ${alt}` : "Image"}</OutwardLink>;
}

function TaskMark({ checked }: { checked?: boolean }): ReactNode {
  return checked ? "☑" : "☐";
}

const OPTIONS: MarkdownToJSX.Options = {
  disableParsingRawHTML: true,
  disableFrontmatter: true,
  forceBlock: true,
  wrapper: null,
  slugify: (heading, slugify) => `guidelines-${slugify(heading)}`,
  overrides: { a: OutwardLink, img: ImageLink, input: TaskMark },
};

export function MarkdownView({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <Markdown options={OPTIONS}>{text}</Markdown>
    </div>
  );
}
