import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, MouseEvent, ReactNode } from "react";

const VARIANTS = {
  primary: "border-ink bg-ink text-card hover:opacity-85",
  plain: "border-edge bg-card hover:bg-well",
  quiet: "border-transparent text-muted hover:bg-well hover:text-ink",
  danger: "border-edge bg-card text-bad hover:bg-bad-soft",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  small?: boolean;
  className?: string;
}

export function buttonClass({ variant = "plain", small, className }: Look): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 border font-medium whitespace-nowrap",
    "disabled:opacity-45 [&_svg]:size-3.5 [&_svg]:shrink-0",
    small ? "h-6 rounded-md px-2 text-xs" : "h-8 rounded-lg px-3 text-sm",
    VARIANTS[variant],
    className,
  );
}

/** As `onMouseDown`, leaves the keyboard's focus where it is, so that Enter and Space keep their meaning. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

export function Button({
  variant,
  small,
  className,
  busy,
  disabled,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      {...rest}
      disabled={busy === true || disabled}
      className={buttonClass({ variant, small, className })}
    >
      {busy && <LoaderCircle aria-hidden className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  small,
  className,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  // Every page is made on request, so fetching ahead would only load the server.
  return <Link prefetch={false} {...rest} className={buttonClass({ variant, small, className })} />;
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string; shortcut?: string };

export function IconButton({ icon: Icon, label, shortcut, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      onMouseDown={keepFocus}
      {...rest}
      className={clsx(
        "inline-flex size-6 shrink-0 items-center justify-center rounded-md text-muted",
        "enabled:hover:bg-ink/10 enabled:hover:text-ink disabled:opacity-35 aria-pressed:bg-accent-soft aria-pressed:text-accent",
        className,
      )}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
