import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  action?: { label: string; run: () => void };
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((it) => it !== notice);
}

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter((it) => it.text !== notice.text), notice].slice(-4);
  if (!notice.isError) {
    setTimeout(() => dismiss(notice), notice.action ? 12_000 : 5000);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function complain(error: unknown): void {
  notify({ text: messageOf(error), isError: true });
}
