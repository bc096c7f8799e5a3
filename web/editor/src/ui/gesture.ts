// A gesture is one press of a button or a key, however long it is held.
import type { Vec2 } from "motes";
import { useRef } from "preact/hooks";

let gesture = 0;
let isDragging = false;
let cameByTab = false;
for (const type of ["pointerdown", "keydown", "change", "drop", "focusin", "focusout"]) {
  const begin = (event: Event) => {
    const key = event instanceof KeyboardEvent ? event : undefined;
    gesture += isDragging || key?.repeat ? 0 : 1;
    cameByTab = key?.key === "Tab" || key?.key === "/" || (cameByTab && type !== "pointerdown");
  };
  addEventListener(type, begin, true);
}

/** Whether the keyboard has moved the focus since the last click. */
export const isTabbing = (): boolean => cameByTab;
export const currentGesture = (): number => gesture;

export interface Drag {
  /** Is told where the pointer is, and how far it has come. It is not called for the jitter of a click. */
  move: (at: Vec2, travel: Vec2, event: PointerEvent) => void;
  end?: (hasMoved: boolean) => void;
  takesAnyButton?: boolean;
}

/** Returns whether it began: another button than the first does not, as a rule. */
export function startDrag(start: PointerEvent, { move, end, takesAnyButton }: Drag): boolean {
  if (start.button !== 0 && !takesAnyButton) {
    return false;
  }
  start.preventDefault();
  start.stopPropagation();
  (start.target as Element).closest<HTMLElement>("button, [tabindex]")?.focus({ preventScroll: true });
  const listening = new AbortController();
  let hasMoved = false;
  isDragging = true;
  const follow = (event: PointerEvent) => {
    const travel = { x: event.clientX - start.clientX, y: event.clientY - start.clientY };
    hasMoved ||= Math.hypot(travel.x, travel.y) > 2;
    if (hasMoved) {
      move({ x: event.clientX, y: event.clientY }, travel, event);
    }
  };
  const finish = () => {
    listening.abort();
    isDragging = false;
    end?.(hasMoved);
  };
  addEventListener("pointermove", follow, listening);
  addEventListener("pointerup", finish, listening);
  addEventListener("pointercancel", finish, listening);
  return true;
}

/** Where a point of the page is in an element: from 0 to 1 across and down it. */
export function shareOf(element: Element | null, at: Vec2): Vec2 {
  const box = element?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
  return { x: (at.x - box.left) / box.width, y: (at.y - box.top) / box.height };
}

export const pointOf = (event: MouseEvent): Vec2 => ({ x: event.clientX, y: event.clientY });

/** The steps that an arrow key asks for, with y down: ten with Shift. It claims the key if it is one. */
export function arrowOf(event: KeyboardEvent): Vec2 | undefined {
  const size = event.shiftKey ? 10 : 1;
  const along = (less: string, more: string) => size * (Number(event.key === more) - Number(event.key === less));
  if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) {
    return undefined;
  }
  event.preventDefault();
  return { x: along("ArrowLeft", "ArrowRight"), y: along("ArrowUp", "ArrowDown") };
}

/** For a drag, which outlives the render that began it. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export const percent = (share: number): string => `${100 * share}%`;
