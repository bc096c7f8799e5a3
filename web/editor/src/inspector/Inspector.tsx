import { Copy, Download, Link2, Trash2, X } from "lucide-preact";
import type { EffectKey } from "motes/tools";
import type { JSX } from "preact";
import type { Emitter } from "../model/emitters";
import { pathOf } from "../model/fixes";
import { formulasOfProblems } from "../model/formula-problems";
import { emitterKeys, keyTable, labelOf, startingValue } from "../model/keys";
import * as commands from "../state/emitter-commands";
import { fileNameOf } from "../state/file-names";
import { notify } from "../state/notices";
import { download } from "../state/saving";
import { useSession } from "../state/session";
import { startsWith } from "../toml/value";
import { IconButton, TextField } from "../ui/controls";
import { AddSetting } from "./AddSetting";
import { FormulaProblems } from "./FormulaField";
import { Parameters } from "./Parameters";
import { IncludedProblems, Problems } from "./Problems";
import { Section, SectionLinks, unfold } from "./Section";
import { otherEmitter, Setting } from "./Setting";
import { Thumbnail } from "./SpriteField";

function Images() {
  const { images } = useSession();
  const remove = (path: string, png: Uint8Array<ArrayBuffer>) => {
    images.value = new Map([...images.value].filter(([it]) => it !== path));
    const restore = () => (images.value = new Map(images.value).set(path, png));
    notify({ text: `Removed ${path}.`, action: { label: "Undo", run: restore } });
  };
  return (
    <Section title="Images">
      {[...images.value].map(([path, png]) => (
        <div key={path} class="image">
          <Thumbnail sprite={path} />
          <span>{path}</span>
          <IconButton
            icon={Download}
            label={`Download ${path}`}
            onClick={() => download(fileNameOf(path.replace(/.*\//, "")), png)}
          />
          <IconButton icon={X} label={`Remove ${path}`} onClick={() => remove(path, png)} />
        </div>
      ))}
      <p class="hint">Drop PNG files on the page to use them as sprites.</p>
    </Section>
  );
}

function EmitterHeader({ emitter }: { emitter: Emitter }) {
  const session = useSession();
  const isLast = !commands.canRemove(session);
  return (
    <>
      <TextField
        class="title"
        label="Emitter name"
        value={emitter.name}
        onCommit={(it) => commands.rename(session, emitter, it)}
      />
      <IconButton icon={Copy} label="Duplicate emitter" keys="Ctrl+D" onClick={() => commands.duplicate(session)} />
      <IconButton icon={Trash2} label="Delete emitter" disabled={isLast} onClick={() => commands.remove(session)} />
    </>
  );
}

// These have places of their own.
const hasOwnPlace = (key: EffectKey) => ["name", "emitter", "params"].includes(key.name);
// They are what an artist changes most.
const goesFirst = (section: string) => ["Emitter", "Look", "Color", "Included effects"].includes(section);

/** The settings of the selected emitter, or of the effect as a whole. */
export function Inspector(): JSX.Element {
  const session = useSession();
  const [file, emitter] = [session.file.value, session.emitter.value];
  const { path, own, all } = emitter ?? { path: [], own: file, all: file };
  const keys = (emitter ? emitterKeys() : keyTable().keys).filter((it) => !hasOwnPlace(it));
  const shown = keys.filter((it) => all[it.name] !== undefined);
  const titleOf = (key: EffectKey) =>
    key.section || (emitter ? "Emitter" : key.name === "include" ? "Included effects" : "Effect");
  const titles = [...new Set(shown.map(titleOf))].sort((a, b) => Number(goesFirst(b)) - Number(goesFirst(a)));

  const problems = session.problems.value.map((it) => ({ it, at: pathOf(it.key, file) }));
  const isAbout = (at: (typeof problems)[number]["at"], key: EffectKey) => startsWith(at, [...path, key.name]);
  const problemsOf = (key: EffectKey) => problems.filter(({ at }) => isAbout(at, key)).map(({ it }) => it);
  const parsed = session.document.value;
  const inFormulas = parsed && formulasOfProblems(session.problems.value, parsed);
  const loose = problems.filter(
    ({ at }) =>
      (emitter ? startsWith(at, path) : at[0] !== "emitter" || at.length < 2) && !shown.some((key) => isAbout(at, key)),
  );

  // An emitter's search also finds the settings of the whole effect.
  const outer = emitter
    ? keyTable().keys.filter((it) => !hasOwnPlace(it) && !keys.some(({ name }) => name === it.name))
    : [];
  const isSet = (key: EffectKey) => (outer.includes(key) ? file : all)[key.name] !== undefined;
  const choose = (key: EffectKey) => {
    const needsAnother = [key, ...key.keys].some((it) => it.refersTo === "emitter");
    if (needsAnother && session.emitters.value.length < 2) {
      return commands.addRelative(session, key.refersTo ? "layer" : "child");
    }
    if (!isSet(key)) {
      session.set([...(outer.includes(key) ? [] : path), key.name], startingValue(key, otherEmitter(session)));
    }
    if (outer.includes(key)) {
      session.selected.value = undefined;
    }
    unfold(titleOf(key));
    requestAnimationFrame(() => {
      const setting = document.getElementById(`setting-${key.name}`);
      setting?.scrollIntoView({ block: "center" });
      setting?.querySelector<HTMLElement>("input, textarea, select, button")?.focus();
      setting?.animate({ backgroundColor: ["#ffa53d30", "transparent"] }, 1200);
    });
  };

  const settingOf = (key: EffectKey) => (
    <div key={key.name} id={`setting-${key.name}`} class={own[key.name] === undefined ? "top inherited" : "top"}>
      {own[key.name] === undefined && (
        <span class="link" title="This comes from the emitter that it is like. A change gives it its own.">
          <Link2 />
        </span>
      )}
      <FormulaProblems.Provider value={[...(inFormulas ?? [])].filter(([it]) => problemsOf(key).includes(it))}>
        <Setting
          {...{ spec: key, label: labelOf(key.name), name: labelOf(key.name), value: all[key.name] ?? 0 }}
          onChange={(value) => session.set([...path, key.name], value)}
          onRemove={own[key.name] === undefined ? undefined : () => session.set([...path, key.name], undefined)}
        />
      </FormulaProblems.Provider>
      <Problems diagnostics={problemsOf(key).filter((it) => !inFormulas?.has(it))} />
    </div>
  );

  return (
    <section class="inspector panel" aria-label="Controls" inert={!session.document.value}>
      <header>{emitter ? <EmitterHeader emitter={emitter} /> : <h2>The whole effect</h2>}</header>
      <AddSetting keys={[...keys, ...outer]} isSet={isSet} onChoose={choose} />
      {emitter && <SectionLinks titles={titles.filter((it) => it !== "Emitter")} />}
      <div class="settings">
        <IncludedProblems />
        <Problems diagnostics={loose.map(({ it }) => it)} />
        {titles.map((title) => (
          <Section key={`${path.join()} ${title}`} title={title}>
            {shown.filter((key) => titleOf(key) === title).map(settingOf)}
          </Section>
        ))}
        {!emitter && <Images />}
      </div>
      <div class="parameters">
        <Parameters />
      </div>
    </section>
  );
}
