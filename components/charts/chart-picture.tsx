"use client";

import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Chart } from "./chart";
import { draw } from "./draw";
import { COLOURS, FONT_SIZE } from "./shapes";

/** Drawn anew for each width, so that its text keeps its size. Screen readers are given the table instead. */
export function ChartPicture({ chart }: { chart: Chart }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(480);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setWidth(entry.contentRect.width);
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const { height, shapes } = draw(chart, width);
  return (
    <div ref={frame}>
      <svg aria-hidden width="100%" height={height} fontSize={FONT_SIZE} fill="currentColor">
        {shapes.map(({ tag: Tag, colour, attributes, text, tooltip }, index) => (
          <Tag key={index} className={COLOURS[colour].className} {...attributes}>
            {text}
            {tooltip !== undefined && tooltip !== text && <title>{tooltip}</title>}
          </Tag>
        ))}
      </svg>
    </div>
  );
}
