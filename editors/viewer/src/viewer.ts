// The frame around every kind of picture: its header, notice, details pane, legend and keys.

import { DiagramView } from './diagram/diagram-view';
import { withAttributes, button, element, fill } from './dom';
import { Finder } from './finder';
import { icon, iconButton } from './icons';
import { type Format, download, imageFile } from './image/files';
import { callsDiagram } from './kinds/calls';
import { gameDiagram } from './kinds/game';
import { searchDiagram } from './kinds/search';
import { sldDiagram } from './kinds/sld';
import { OutlineView } from './outline';
import type { Picture } from './picture';
import { term } from './text';
import type { Host, Shortcut, ViewContext, View } from './view';

const KEY_NAMES: Record<string, string | undefined> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  PageUp: 'Page Up',
  PageDown: 'Page Down',
  ' ': 'Space',
};

const SCROLLING_KEYS = ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End'];

/** In a viewer that is smaller than this both ways, or as narrow as a phone, the details are hidden at first. */
const SMALL_VIEWER = { width: 820, height: 560 };
const PHONE_WIDTH = 450;

export interface Options {
  host?: Host;
  /** The editor's own buttons, which stand before the viewer's. */
  tools?: HTMLElement[];
  /** Switches between light and dark. It gets a button and a key, and is given where no editor sets the theme. */
  toggleTheme?: () => void;
}

/** Shows a picture in `container`, and returns a function that takes it away. */
export function mount(
  container: HTMLElement,
  picture: Picture,
  { host, toggleTheme, tools: hostTools = [] }: Options,
): () => void {
  const root = withAttributes(element('div', `viewer kind-${picture.kind}`), { tabindex: '0' });
  const details = withAttributes(element('aside', 'details'), { 'aria-label': 'Details', tabindex: '0' });
  const view = viewOf(picture, { host, showDetails: (content) => fill(details, content) });
  const query = withAttributes(element('h1', '', term(`?- ${picture.query}`)), { title: picture.query });
  const header = element('header', '', query, element('p', 'summary', picture.summary));
  const partial = picture.partial !== undefined && note(picture.partial);
  container.replaceChildren(root);
  if (typeof view === 'string') {
    fill(root, [header, partial, element('p', 'notice', view)]);
    return () => root.remove();
  }

  const finder = new Finder(view, () => root.focus({ preventScroll: true }));
  const find = { keys: ['/'], label: 'Find a node', action: () => finder.open() };
  const saving = element('div');
  const saveAs = (format: Format): Shortcut => ({
    keys: [format.charAt(0)],
    label: `Save as ${format.toUpperCase()}`,
    action: () => void save(picture, view, format, host).then((text) => fill(saving, [text && note(text)])),
  });
  const [saveSvg, savePng] = [saveAs('svg'), saveAs('png')];
  const help = withAttributes(element('div', 'help'), { 'aria-label': 'Keys', tabindex: '0' });
  const toggleHelp = { keys: ['?'], label: 'Keys', action: () => root.classList.toggle('helping') };
  const toggleDetails = {
    keys: ['d'],
    label: 'Show or hide the details',
    action: () => root.classList.toggle('brief'),
  };
  const theme = toggleTheme && { keys: ['t'], label: 'Light or dark', action: toggleTheme };
  const shortcuts = [find, ...view.shortcuts, saveSvg, savePng, toggleDetails, ...(theme ? [theme] : []), toggleHelp];
  fill(help, shortcuts.flatMap(helpRow));
  root.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') {
      root.classList.remove('helping');
      finder.close();
      saving.replaceChildren();
      root.focus({ preventScroll: true });
    }
    if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'f') finder.open();
    else if (!press(shortcuts, event)) return;
    event.preventDefault();
    // An editor would open its own search too.
    event.stopPropagation();
    // The key may have removed the element that had the focus.
    if (!root.contains(document.activeElement)) root.focus();
  });
  root.addEventListener('click', ({ detail: clicks }) => {
    if (finder.element.contains(document.activeElement) && !finder.element.hidden) return;
    if (clicks > 0 && getSelection()?.isCollapsed !== false) root.focus({ preventScroll: true });
  });

  const tools = element(
    'div',
    'tools',
    ...hostTools,
    iconButton('find', find.label, find.action),
    ...view.tools,
    textButton('SVG', saveSvg),
    textButton('PNG', savePng),
    iconButton('details', toggleDetails.label, toggleDetails.action),
    theme && iconButton('theme', theme.label, theme.action),
    iconButton('keys', toggleHelp.label, toggleHelp.action),
  );
  header.prepend(element('span', 'kind', view.title));
  header.append(tools);
  fill(root, [
    header,
    partial,
    saving,
    element(
      'div',
      'body',
      element('div', 'main', finder.element, view.main, element('ul', 'legend', ...view.legend), help),
      details,
    ),
    view.footer,
  ]);
  const isSmall = root.clientWidth < SMALL_VIEWER.width && root.clientHeight < SMALL_VIEWER.height;
  root.classList.toggle('brief', isSmall || root.clientWidth < PHONE_WIDTH);
  view.start();
  return () => {
    view.dispose();
    root.remove();
  };
}

/** The view of a picture, or the reason why it has none. */
function viewOf(picture: Picture, context: ViewContext): View | string {
  if (picture.nodes.length === 0) return 'There is nothing to draw.';
  switch (picture.kind) {
    case 'sld':
      return new DiagramView(picture, sldDiagram(picture, context.host), context);
    case 'search':
      return new DiagramView(picture, searchDiagram(picture), context);
    case 'game':
      return new DiagramView(picture, gameDiagram(picture), context);
    case 'calls':
      return new DiagramView(picture, callsDiagram(picture), context);
    case 'explanation':
      return new OutlineView(picture, context);
    default:
      return 'This kind of picture needs a newer viewer.';
  }
}

function note(text: string): HTMLElement {
  return withAttributes(element('p', 'partial', icon('unfinished'), text), { role: 'status' });
}

function textButton(text: string, { label, action }: Shortcut): HTMLElement {
  return withAttributes(button('tool text', action, text), { title: label, 'aria-label': label });
}

/** Saves the picture as it stands, and gives what the user must be told about that. */
async function save(picture: Picture, view: View, format: Format, host: Host | undefined): Promise<string | undefined> {
  try {
    const file = await imageFile(picture, view.sheet(), format, getComputedStyle(view.main).getPropertyValue('--mono'));
    if (host) host.save(file);
    else download(file);
    if (!file.isCropped) return undefined;
    return 'The picture is too large for a PNG, which has only the part in view. Fold it, or save it as SVG.';
  } catch (error) {
    return `The picture could not be saved: ${String(error)}`;
  }
}

function press(shortcuts: Shortcut[], event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (event.target instanceof HTMLButtonElement && [' ', 'Enter'].includes(event.key)) return false;
  if (event.target instanceof HTMLInputElement && event.target.type === 'text') return false;
  // A pane that has the focus scrolls.
  if (SCROLLING_KEYS.includes(event.key) && (event.target as Element).matches('.details, .help')) return false;
  const key = event.key.length === 1 ? event.key.toLowerCase() : (event.shiftKey ? 'Shift+' : '') + event.key;
  const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
  shortcut?.action();
  return shortcut !== undefined;
}

function helpRow({ keys: [key = ''], label }: Shortcut): HTMLElement[] {
  const names = key
    .split(/(?<=Shift)\+/)
    .map((name) => KEY_NAMES[name] ?? (name.length === 1 ? name.toUpperCase() : name));
  return [element('span', '', ...names.map((name) => element('kbd', '', name))), element('span', '', label)];
}
