// The controls that choose, save, delete, export and import rooms, and the same for voices.

import { byId, make, save } from './dom.js';
import { on, onFile } from './notice.js';
import { choice, forget, importFile, KINDS, store } from './shelf.js';
import { state, update, watch } from './state.js';

const NONE = { room: 'None: learn from the pauses', voice: 'None' };

for (const kind of KINDS) {
  const picker = byId(kind, HTMLSelectElement);
  const form = byId(`${kind}-form`, HTMLFormElement);
  const [exportButton, deleteButton] = ['export', 'delete'].map((id) =>
    byId(`${kind}-${id}`, HTMLButtonElement),
  );

  /** In the picker's order. */
  function offered() {
    const own = kind === 'room' && state.sheet.learned;
    return [null, ...(own ? [own] : []), ...state[`${kind}s`]];
  }

  watch([kind, `${kind}s`, 'recording'], ({ [kind]: item }) => {
    picker.replaceChildren(...offered().map((each) => new Option(each?.name ?? NONE[kind])));
    picker.selectedIndex = offered().indexOf(item);
    exportButton.disabled = !item;
    deleteButton.disabled = !item || Boolean(item.stretch);
    form.hidden = !item || Boolean(item.stored);
  });

  on(picker, 'change', () => {
    const item = offered()[picker.selectedIndex];
    if (kind === 'room') state.learning?.stop(); // the later choice wins
    update(choice(kind, item));
  });

  on(form, 'submit', (event) => {
    event.preventDefault();
    const [item, name] = [state[kind], byId(`${kind}-name`, HTMLInputElement).value.trim()];
    if (item) store(kind, name || item.name, item.profile);
    form.reset();
    picker.focus();
  });

  onFile(`${kind}-import`, (file) => importFile(file, kind));

  on(exportButton, 'click', () => {
    const item = state[kind];
    if (item) save(new Blob([item.profile]), `${item.name}.stillroom`);
  });

  // Each deletion keeps its own Undo for as long as the page is open.
  on(deleteButton, 'click', () => {
    const item = state[kind];
    if (!item) return;
    forget(kind, item);
    const undo = make('button', { ariaLabel: `Undo deleting ${item.name}` }, 'Undo');
    const line = make('p', {}, make('span', {}, `Deleted “${item.name}”.`), undo);
    on(undo, 'click', () => {
      store(kind, item.name, item.profile);
      line.remove();
      picker.focus();
    });
    byId(`${kind}-deleted`, HTMLElement).prepend(line);
    picker.focus();
  });
}

watch(['engine'], ({ engine }) => {
  byId('voices', HTMLFieldSetElement).disabled = engine !== 'live';
});
