import { Search } from "lucide-preact";
import type { EffectKey } from "motes";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { labelOf } from "../model/keys";
import { clamp } from "../model/numbers";
import { Prose } from "../ui/controls";

// Lower is better: the name, then the names inside it, and then any of the help.
function rankOf(key: EffectKey, query: string): number {
  const words = (keys: EffectKey[], part: (key: EffectKey) => string) => keys.map(part).join(" ").replaceAll("_", " ");
  const texts = [
    `^${words([key], (it) => it.name)}$`,
    words([key, ...key.keys], (it) => `${it.name} ${it.names.join(" ")}`),
    words([key, ...key.keys], (it) => `${it.help} ${it.section}`),
  ].map((it) => it.toLowerCase());
  const wanted = query.trim().toLowerCase().replaceAll("_", " ");
  const [name = "", ...rest] = texts;
  const hits = [`^${wanted}$`, `^${wanted}`, wanted].map((it) => name.includes(it));
  return [...hits, ...rest.map((text) => wanted.split(" ").every((word) => text.includes(word)))].indexOf(true);
}

interface AddProps {
  keys: EffectKey[];
  isSet: (key: EffectKey) => boolean;
  /** Adds it or, if it is set, shows it. */
  onChoose: (key: EffectKey) => void;
}

export function AddSetting({ keys, isSet, onChoose }: AddProps): JSX.Element {
  const id = useId();
  const [query, setQuery] = useState<string>();
  const [active, setActive] = useState(0);
  const found = keys
    .map((key) => ({ key, rank: rankOf(key, query ?? "") }))
    .filter(({ key, rank }) => rank >= 0 && (query?.trim() ? true : !isSet(key)))
    .sort((a, b) => a.rank - b.rank)
    .map((it) => it.key);
  const search = (text: string | undefined) => {
    setQuery(text);
    setActive(0);
  };
  const choose = (key: EffectKey | undefined) => {
    if (key) {
      search(undefined);
      onChoose(key);
    }
  };
  const press = (event: KeyboardEvent) => {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (step !== 0) {
      event.preventDefault();
      const next = clamp(active + step, 0, found.length - 1);
      setActive(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      choose(found[active]);
    } else if (event.key === "Escape") {
      (event.target as HTMLElement).blur();
    }
  };
  return (
    <div class="add-setting search">
      <Search />
      <input
        id="add-setting"
        role="combobox"
        aria-label="Add a setting"
        aria-expanded={query !== undefined}
        aria-controls={id}
        aria-activedescendant={query === undefined ? undefined : `${id}-${active}`}
        placeholder="Add or find a setting"
        autocomplete="off"
        value={query ?? ""}
        onFocus={() => search("")}
        onBlur={() => search(undefined)}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={press}
      />
      <kbd>/</kbd>
      {query !== undefined && (
        <div id={id} class="found" role="listbox" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
          {found.map((key, index) => (
            <div
              key={key.name}
              id={`${id}-${index}`}
              role="option"
              aria-label={labelOf(key.name)}
              aria-selected={index === active}
              onPointerMove={() => setActive(index)}
              onClick={() => choose(key)}
            >
              <b>{labelOf(key.name)}</b>
              <small>{isSet(key) ? "In use" : key.section}</small>
              <p>
                <Prose text={key.help} />
              </p>
            </div>
          ))}
          {found.length === 0 && <p class="hint">No setting matches that.</p>}
        </div>
      )}
    </div>
  );
}
