import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { InFile } from "../in-file.ts";
import style from "./file.css?inline";

export function rendered(content: ReactNode): string {
  return renderToStaticMarkup(<InFile value>{content}</InFile>);
}

/** Everything after the doctype. `body` is markup, and `scriptHash` is that of the one script that may run. */
export function page(title: string, body: string, scriptHash?: string): string {
  const scripts = scriptHash ? `; script-src '${scriptHash}'` : "";
  return `<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'${scripts}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${rendered(<title>{title}</title>)}
<style>${style}</style>
</head>
<body>
${withSharedIcons(body)}
</body>
</html>
`;
}

/** Every tool call has an icon, which takes more room than a short call. So each is written once, and then referred to. */
function withSharedIcons(body: string): string {
  const ids = new Map<string, string>();
  const short = body.replace(/<svg xmlns[^>]* width="(\d+)"[^>]* aria-hidden="true"[^>]*>.*?<\/svg>/g, (icon, size) => {
    const id = ids.get(icon) ?? `i${ids.size}`;
    ids.set(icon, id);
    return `<svg class="lucide" width="${size}" height="${size}"><use href="#${id}"/></svg>`;
  });
  return `<svg hidden>${[...ids].map(([icon, id]) => `<g id="${id}">${icon}</g>`).join("")}</svg>${short}`;
}

export function Banner({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <p className="banner">
      <span className="badge synthetic">{label}</span> {children}
    </p>
  );
}
