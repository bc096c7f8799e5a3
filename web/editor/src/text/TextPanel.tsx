import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { effectFileOf } from "../state/file-names";
import { useSession } from "../state/session";
import { startDrag } from "../ui/gesture";

export function TextPanel(): JSX.Element {
  const session = useSession();
  const { editor, viewer } = session;
  const { textWidth } = viewer.settings.value;
  const host = useRef<HTMLDivElement>(null);
  const problems = session.problems.value;
  useLayoutEffect(() => host.current?.replaceChildren(editor.view.dom), [editor]);
  useLayoutEffect(() => editor.showProblems(problems), [editor, problems]);
  useLayoutEffect(() => editor.markSelected(), [editor, session.emitter.value]);

  const resize = (event: PointerEvent) =>
    startDrag(event, { move: ({ x }) => viewer.change({ textWidth: Math.max(1, Math.round(innerWidth - x)) }) });
  const errors = problems.filter((it) => !it.isWarning);
  const worst = errors.length > 0 ? errors : problems;
  const [first, kind] = [worst[0], errors.length > 0 ? "error" : "warning"];
  return (
    <section class="text panel" aria-label="Text" style={{ "--width": textWidth && `${textWidth}px` }}>
      <div
        class="splitter"
        title="Drag to resize"
        onPointerDown={resize}
        onDblClick={() => viewer.change({ textWidth: undefined })}
      />
      <header>
        <h2>{effectFileOf(session.name.value)}</h2>
        {first ? (
          <button class={`verdict ${kind}`} onClick={() => editor.goTo(first)}>
            {kind === "error" ? <CircleAlert /> : <TriangleAlert />}
            {worst.length} {kind}
            {worst.length > 1 && "s"}
          </button>
        ) : (
          <span class="verdict">
            <CircleCheck /> No problems
          </span>
        )}
      </header>
      <div class="host" ref={host} />
    </section>
  );
}
