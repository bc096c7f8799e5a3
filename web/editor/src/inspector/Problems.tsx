// The engine's messages, among the controls.
import type { Diagnostic } from "motes";
import type { JSX } from "preact";
import { fixesFor } from "../model/fixes";
import { baseNameOf } from "../model/source";
import { worksByFile } from "../state/library";
import { useSession } from "../state/session";
import { Prose } from "../ui/controls";

const mostShown = 5;
const classOf = (it: Diagnostic) => `note ${it.isWarning ? "warning" : "error"}`;

export function Problems({ diagnostics }: { diagnostics: readonly Diagnostic[] }): JSX.Element {
  const session = useSession();
  return (
    <>
      {diagnostics.slice(0, mostShown).map((it) => (
        <p key={it.text} class={classOf(it)}>
          <Prose text={it.message} />
          {fixesFor(it, session.file.value).map((fix) => (
            <button key={fix.label} onClick={() => session.set(fix.path, fix.value)}>
              {fix.label}
            </button>
          ))}
        </p>
      ))}
    </>
  );
}

/** They have no place in the open text, so each says where it is. */
export function IncludedProblems(): JSX.Element {
  const { ofIncluded, clashes } = useSession().verdict.value;
  return (
    <>
      {ofIncluded.slice(0, mostShown).map((it) => {
        const work = worksByFile.value.get(baseNameOf(it.file));
        return (
          <p key={it.text} class={classOf(it)}>
            In {it.file}
            {it.line > 0 && `, line ${it.line}`}: <Prose text={it.message} />
            {work && <button onClick={() => (location.hash = `work/${work.id}`)}>Open {work.name}</button>}
          </p>
        );
      })}
      {clashes.slice(0, mostShown).map((path) => (
        <p key={path} class="note warning">
          Two of these effects have different images called {path}. They would be one file in a game, so one is used for
          both.
        </p>
      ))}
    </>
  );
}
