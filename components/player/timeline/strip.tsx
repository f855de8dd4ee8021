import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Stretch } from "../playback";

/** A canvas in the screen's own pixels, `ratio` of them to a CSS pixel. Its left edge is at `start` seconds. */
export interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  ratio: number;
  start: number;
  pixelsPerSecond: number;
}

interface Props<Data> {
  data: Data;
  /** Fills in the element's text colour. */
  paint: (surface: Surface, data: Data) => void;
  drawn: Stretch;
  scale: number;
  height: number;
  className: string;
}

/** The drawn part of a row that has too much in it for elements. */
export function Strip<Data>({ data, paint, drawn, scale, height, className }: Props<Data>): ReactNode {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const left = Math.floor(drawn.start * scale);
  const width = Math.floor(drawn.end * scale) - left;

  useLayoutEffect(() => {
    let watching = new AbortController();
    function draw(): void {
      const canvas = canvasRef.current;
      const context = canvas?.getContext("2d");
      if (!canvas || !context || width <= 0) return;
      const ratio = window.devicePixelRatio;
      const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
      Object.assign(canvas, size);
      context.fillStyle = getComputedStyle(canvas).color;
      paint({ context, ...size, ratio, start: left / scale, pixelsPerSecond: scale * ratio }, data);

      watching.abort();
      watching = new AbortController();
      for (const query of ["(prefers-color-scheme: dark)", `(resolution: ${ratio}dppx)`]) {
        matchMedia(query).addEventListener("change", draw, { signal: watching.signal });
      }
    }
    draw();
    const themeSwitch = new MutationObserver(draw);
    themeSwitch.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    return () => {
      watching.abort();
      themeSwitch.disconnect();
    };
  }, [data, paint, left, width, height, scale]);

  return (
    <canvas ref={canvasRef} aria-hidden className={`absolute ${className}`} style={{ left, width, height }} />
  );
}
