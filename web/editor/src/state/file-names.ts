/** A name that is one plain file on any system. */
export function fileNameOf(name: string): string {
  return name.replace(/[\p{Cc}<>:"/\\|?*]/gu, "_").replace(/^[. ]+|[. ]+$/g, "") || "effect";
}

/** What an effect is saved as, and what another includes it by. */
export const effectFileOf = (name: string): string => `${fileNameOf(name)}.toml`;
