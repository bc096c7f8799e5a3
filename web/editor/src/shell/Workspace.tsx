import { ChevronDown, CodeXml, Film, FolderOpen, Keyboard, LayoutGrid, Redo2, Save, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { ExportDialog } from "../export/ExportDialog";
import { Inspector } from "../inspector/Inspector";
import { Stage } from "../stage/Stage";
import { chooseEffect } from "../state/opening";
import { canSaveInPlace, save, saveAs } from "../state/saving";
import { useSession } from "../state/session";
import { TextPanel } from "../text/TextPanel";
import { Timeline } from "../timeline/Timeline";
import { IconButton, TextField } from "../ui/controls";
import { Dialog, Menu } from "../ui/Flyout";
import logo from "./logo.svg";
import { dialog, shortcuts } from "./shortcuts";

function TopBar() {
  const session = useSession();
  const { editor, viewer, name } = session;
  const handle = session.fileHandle.value;
  return (
    <header class="top-bar">
      <span class="brand">
        <img src={logo} alt="" /> motes
      </span>
      <a class="button plain" href="#">
        <LayoutGrid /> Gallery
      </a>
      <div class="file-name">
        <TextField
          class="title"
          label="Effect name"
          value={name.value}
          onCommit={(it) => (name.value = it.trim() || name.value)}
        />
        <output aria-label="State of the file">
          {session.isUnsaved.value ? "Not saved to a file yet" : handle && `Saved to ${handle.name}`}
        </output>
      </div>
      <IconButton
        icon={Undo2}
        label="Undo"
        keys="Ctrl+Z"
        disabled={!editor.canUndo.value}
        onClick={() => editor.undo()}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={!editor.canRedo.value}
        onClick={() => editor.redo()}
      />
      <hr />
      <IconButton
        icon={CodeXml}
        label="Show the text"
        keys="T"
        pressed={viewer.settings.value.showsText}
        onClick={() => viewer.toggle("showsText")}
      />
      <IconButton icon={Keyboard} label="Keyboard" keys="?" onClick={() => (dialog.value = "help")} />
      <hr />
      <button class="button" title="Ctrl+O" onClick={chooseEffect}>
        <FolderOpen /> Open
      </button>
      <button class="button" title="Ctrl+E" onClick={() => (dialog.value = "export")}>
        <Film /> Export
      </button>
      <div class="split">
        <button class="button primary" title="Ctrl+S" onClick={() => void save(session)}>
          <Save /> Save
        </button>
        {canSaveInPlace && (
          <Menu
            class="button primary"
            label="More ways to save"
            face={<ChevronDown />}
            items={[{ label: "Save as, and keep saving there…", run: () => void saveAs(session) }]}
          />
        )}
      </div>
    </header>
  );
}

function Help({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard" onClose={onClose}>
      <div class="help">
        {Object.entries(shortcuts).map(([title, group]) => (
          <section key={title}>
            <h3>{title}</h3>
            {group.map(({ keys, does }) => (
              <p key={does}>
                {does} <kbd>{keys[0]}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <footer class="hint">
        The arrows also move a slider, a key, a stop or a handle. Hold Shift to drag a slider finely.
      </footer>
    </Dialog>
  );
}

export function Workspace(): JSX.Element {
  const { showsText } = useSession().viewer.settings.value;
  const close = () => (dialog.value = undefined);
  return (
    <div class="workspace">
      <TopBar />
      <main>
        <div class="viewing">
          <Stage />
          <Timeline />
        </div>
        <Inspector />
        {showsText && <TextPanel />}
      </main>
      {dialog.value === "export" && <ExportDialog onClose={close} />}
      {dialog.value === "help" && <Help onClose={close} />}
    </div>
  );
}
