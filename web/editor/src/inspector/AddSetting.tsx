import { Search } from "lucide-preact";
import type { EffectKey } from "motes/tools";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { emitterKeys, labelOf } from "../model/keys";
import { clamp } from "../model/numbers";
import { Prose } from "../ui/controls";

// Lower is better: its name or a synonym, then the names inside it, and then any of the help. -1 for no match.
function rankOf(key: EffectKey, query: string): number {
  const plain = (text: string) => text.toLowerCase().replaceAll("_", " ");
  const wanted = plain(query.trim());
  const [name, synonyms] = [plain(key.name), key.synonyms.map(plain)];
  const mentions = (parts: (key: EffectKey) => string[]) => {
    const text = plain([key, ...key.keys].flatMap(parts).join(" "));
    return wanted.split(" ").every((word) => text.includes(word));
  };
  return [
    name === wanted,
    synonyms.includes(wanted),
    name.startsWith(wanted),
    name.includes(wanted) || synonyms.some((it) => it.startsWith(wanted)),
    mentions((it) => [it.name, ...it.names, ...it.synonyms]),
    mentions((it) => [it.help, it.section]),
  ].indexOf(true);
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
              <small>
                {isSet(key) ? "In use" : key.section || (emitterKeys().includes(key) ? "" : "The whole effect")}
              </small>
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
