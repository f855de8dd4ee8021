"use client";

import clsx from "clsx";
import { Play } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { apiUrl } from "@/lib/client/api";

type Props = { clip: { id: string; key: string } } & ComponentProps<"button">;

/** A picture from the clip, as the button that plays it. Where there is no picture it is still that button. */
export function Poster({ clip, className, ...button }: Props): ReactNode {
  const [isMissing, setMissing] = useState(false);
  return (
    <button
      type="button"
      aria-label={`Watch ${clip.key}`}
      {...button}
      className={clsx("group relative block aspect-video overflow-hidden bg-black", className)}
    >
      {!isMissing && (
        // oxlint-disable-next-line nextjs/no-img-element -- it is small already, and behind the sign-in
        <img
          src={apiUrl(`/items/${clip.id}/poster`)}
          alt=""
          loading="lazy"
          onError={() => setMissing(true)}
          className="absolute inset-0 size-full object-contain"
        />
      )}
      <span
        className={clsx(
          "absolute inset-0 grid place-items-center bg-black/35 text-white",
          !isMissing && "opacity-0 group-hover:opacity-100 group-focus-visible:opacity-100",
        )}
      >
        <Play aria-hidden className="size-5 fill-current" />
      </span>
    </button>
  );
}
