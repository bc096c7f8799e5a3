// Panels, menus and dialogs that come up over the page.
import { Check, X, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../model/numbers";
import { IconButton } from "./controls";

interface FlyoutProps {
  label: string;
  /** What is on its button. */
  face: ComponentChildren;
  class?: string;
  children: (close: () => void) => ComponentChildren;
}

export function Flyout({ label, face, children, ...rest }: FlyoutProps): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (isOpen && button.current && panel.current) {
      const anchor = button.current.getBoundingClientRect();
      const { offsetWidth: width, offsetHeight: height, style } = panel.current;
      const top = anchor.bottom + height + 12 < innerHeight ? anchor.bottom + 4 : anchor.top - height - 4;
      const left = anchor.width > 60 || anchor.left < width ? anchor.left : anchor.right - width;
      style.left = `${clamp(left, 8, innerWidth - width - 8)}px`;
      style.top = `${Math.max(top, 8)}px`;
      panel.current.querySelector<HTMLElement>("input[type=search], [aria-checked=true], button, [tabindex]")?.focus();
    }
  }, [isOpen]);
  return (
    <>
      <button ref={button} class={rest.class ?? "icon"} aria-label={label} title={label} popovertarget={id}>
        {face}
      </button>
      <div ref={panel} id={id} class="flyout" popover="auto" onToggle={(event) => setOpen(event.newState === "open")}>
        {isOpen && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  isChosen?: boolean;
  /** A line goes above it. */
  startsGroup?: boolean;
  run: () => void;
}

/** Moves the focus among the buttons in a list. */
export function followArrows(event: KeyboardEvent): void {
  const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button, input")];
  if (step !== 0) {
    event.preventDefault();
    items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  }
}

export function Menu({ items, ...rest }: Omit<FlyoutProps, "children"> & { items: MenuItem[] }): JSX.Element {
  return (
    <Flyout {...rest}>
      {(close) => (
        <div class="menu" role="menu" onKeyDown={followArrows}>
          {items.map(({ label, icon: Icon, isChosen, startsGroup, run }) => (
            <button
              key={label}
              role="menuitem"
              class={startsGroup ? "starts-group" : undefined}
              aria-current={isChosen}
              onClick={() => {
                close();
                run();
              }}
            >
              {Icon && <Icon />}
              <span>{label}</span>
              {isChosen && <Check />}
            </button>
          ))}
        </div>
      )}
    </Flyout>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <IconButton icon={X} label="Close" keys="Esc" onClick={() => dialog.current?.close()} />
      </header>
      {props.children}
    </dialog>
  );
}
