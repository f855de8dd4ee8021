import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { LeftoverEdits } from "@/components/shell/leftover-edits";
import { QueryProvider } from "@/components/shell/query-provider";
import { THEME_COOKIE, themeNamed } from "@/components/shell/theme";
import { ThemeProvider } from "@/components/shell/theme-switch";
import { findViewer } from "./viewer";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Undertone", template: "%s · Undertone" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = themeNamed((await cookies()).get(THEME_COOKIE)?.value);
  // The page asks too, and its failure has an error screen, which a layout's has not.
  const viewer = await findViewer().catch(() => undefined);
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <ThemeProvider initial={theme}>
          <QueryProvider>
            {children}
            {viewer && <LeftoverEdits key={viewer.id} userId={viewer.id} />}
          </QueryProvider>
        </ThemeProvider>
      </body>
    </html>
  );
}
