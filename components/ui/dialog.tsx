"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import * as Radix from "radix-ui/dialog";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";

interface Props {
  title: string;
  intro?: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, intro, wide, onClose, children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement);

  function returnFocus(event: Event): void {
    event.preventDefault();
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  }

  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid place-items-center overflow-y-auto bg-black/40 p-4">
          <Radix.Content
            onCloseAutoFocus={returnFocus}
            {...(intro ? {} : { "aria-describedby": undefined })}
            className={clsx(
              "card relative w-full p-6 shadow-xl outline-none",
              wide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <Radix.Title className="pr-6 text-lg font-semibold tracking-tight wrap-anywhere">
              {title}
            </Radix.Title>
            {intro && <Radix.Description className="mt-1 text-muted">{intro}</Radix.Description>}
            <div className="mt-4">{children}</div>
            <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-4 right-4" />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-1 flex justify-end gap-2">{children}</div>;
}
