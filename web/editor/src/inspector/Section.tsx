import { signal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

/** By title, so that one stays folded from emitter to emitter. */
const folded = signal<Record<string, boolean>>({});

export function unfold(title: string): void {
  folded.value = { ...folded.value, [title]: false };
}

export function Section(props: {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const { title, action, children } = props;
  const isOpen = !folded.value[title];
  return (
    <section id={`section-${title}`} class="section" aria-label={title}>
      <h3>
        <button aria-expanded={isOpen} onClick={() => (folded.value = { ...folded.value, [title]: isOpen })}>
          <ChevronRight />
          {title}
        </button>
        {action}
      </h3>
      {isOpen && children}
    </section>
  );
}

export function SectionLinks({ titles }: { titles: string[] }): JSX.Element {
  const goTo = (title: string) => {
    unfold(title);
    requestAnimationFrame(() => document.getElementById(`section-${title}`)?.scrollIntoView({ behavior: "smooth" }));
  };
  return (
    <nav class="section-links" aria-label="Sections">
      {titles.map((title) => (
        <button key={title} aria-label={`Go to ${title}`} onClick={() => goTo(title)}>
          {title}
        </button>
      ))}
    </nav>
  );
}
