"use client";

import { type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import { IconButton } from "../ui/button";
import { type Theme, THEME_COOKIE } from "./theme";

const YEAR_SECONDS = 365 * 24 * 3600;

const CYCLE: Record<Theme, { icon: LucideIcon; next: Theme }> = {
  system: { icon: Monitor, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" },
};

const ThemeContext = createContext<[Theme, (theme: Theme) => void] | null>(null);

export function ThemeProvider({ initial, children }: { initial: Theme; children: ReactNode }): ReactNode {
  return <ThemeContext value={useState(initial)}>{children}</ThemeContext>;
}

/** In a cookie, so that the server sends the next page in this theme already. */
function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function ThemeSwitch(): ReactNode {
  const state = use(ThemeContext);
  if (!state) return null;
  const [theme, setTheme] = state;
  const { icon, next } = CYCLE[theme];

  function advance(): void {
    applyTheme(next);
    setTheme(next);
  }

  return <IconButton icon={icon} label={`Theme: ${theme}. Switch to ${next}`} onClick={advance} />;
}
