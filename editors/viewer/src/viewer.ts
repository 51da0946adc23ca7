// The frame around every kind of picture: its header, notice, details pane, legend and keys.

import { DiagramView } from './diagram/diagram-view';
import { withAttributes, element, fill } from './dom';
import { icon, iconButton } from './icons';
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
  ' ': 'Space',
};

/** In a viewer that is smaller than this, the details are hidden at first. */
const SMALL_VIEWER = { width: 820, height: 560 };

export interface Options {
  host?: Host;
  /** Switches between light and dark. It gets a button and a key, and is given where no editor sets the theme. */
  toggleTheme?: () => void;
}

/** Shows a picture in `container`, and returns a function that takes it away. */
export function mount(container: HTMLElement, picture: Picture, { host, toggleTheme }: Options): () => void {
  const root = withAttributes(element('div', `viewer kind-${picture.kind}`), { tabindex: '0' });
  const details = withAttributes(element('aside', 'details'), { 'aria-label': 'Details' });
  const view = viewOf(picture, { host, showDetails: (content) => fill(details, content) });

  const help = element('div', 'help');
  const toggleHelp = { keys: ['?'], label: 'Keys', action: () => root.classList.toggle('helping') };
  const toggleDetails = {
    keys: ['d'],
    label: 'Show or hide the details',
    action: () => root.classList.toggle('brief'),
  };
  const theme = toggleTheme && { keys: ['t'], label: 'Light or dark', action: toggleTheme };
  const shortcuts = [...view.shortcuts, toggleDetails, ...(theme ? [theme] : []), toggleHelp];
  fill(help, shortcuts.flatMap(helpRow));
  root.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') root.classList.remove('helping');
    if (!press(shortcuts, event)) return;
    event.preventDefault();
    // The key may have removed the element that had the focus.
    if (!root.contains(document.activeElement)) root.focus();
  });
  root.addEventListener('click', ({ detail: clicks }) => {
    if (clicks > 0 && getSelection()?.isCollapsed !== false) root.focus({ preventScroll: true });
  });

  const tools = element(
    'div',
    'tools',
    ...view.tools,
    iconButton('details', toggleDetails.label, toggleDetails.action),
    theme && iconButton('theme', theme.label, theme.action),
    iconButton('keys', toggleHelp.label, toggleHelp.action),
  );
  const query = withAttributes(element('h1', '', term(`?- ${picture.query}`)), { title: picture.query });
  fill(root, [
    element('header', '', element('span', 'kind', view.title), query, element('p', 'summary', picture.summary), tools),
    picture.partial !== undefined &&
      withAttributes(element('p', 'partial', icon('unfinished'), picture.partial), { role: 'status' }),
    element('div', 'body', element('div', 'main', view.main, element('ul', 'legend', ...view.legend), help), details),
    view.footer,
  ]);
  container.replaceChildren(root);
  if (root.clientWidth < SMALL_VIEWER.width && root.clientHeight < SMALL_VIEWER.height) root.classList.add('brief');
  view.start();
  return () => {
    view.dispose();
    root.remove();
  };
}

function viewOf(picture: Picture, context: ViewContext): View {
  if (picture.nodes.length === 0) return notice('There is nothing to draw.');
  switch (picture.kind) {
    case 'sld':
      return new DiagramView(picture, sldDiagram(picture, context.host), context);
    case 'search':
      return new DiagramView(picture, searchDiagram(picture), context);
    case 'game':
      return new DiagramView(picture, gameDiagram(picture), context);
    case 'explanation':
      return new OutlineView(picture, context);
    default:
      return notice('This kind of picture needs a newer viewer.');
  }
}

function notice(text: string): View {
  const nothing = (): void => undefined;
  return {
    title: 'Picture',
    main: element('p', 'notice', text),
    legend: [],
    tools: [],
    shortcuts: [],
    start: nothing,
    dispose: nothing,
  };
}

function press(shortcuts: Shortcut[], event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (event.target instanceof HTMLButtonElement && [' ', 'Enter'].includes(event.key)) return false;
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
