// Finding nodes by their text. The browser's own search sees only those that are drawn.

import { at, element, withAttributes } from './dom';
import { iconButton } from './icons';
import { grouped } from './text';
import type { Searchable } from './view';

export class Finder {
  readonly element: HTMLElement;
  private readonly box = withAttributes(element('input'), {
    type: 'text',
    placeholder: 'Find a node',
    'aria-label': 'Find a node',
    spellcheck: 'false',
    autocapitalize: 'off',
    autocomplete: 'off',
  });
  private readonly tally = withAttributes(element('span', 'tally'), { 'aria-live': 'polite' });
  private texts?: string[];
  private matches: number[] = [];
  private current = 0;

  constructor(
    private readonly view: Searchable,
    private readonly closed: () => void,
  ) {
    this.box.addEventListener('input', () => this.search());
    this.box.addEventListener('keydown', (event) => {
      if (event.isComposing) return;
      if (event.key === 'Enter') this.move(event.shiftKey ? -1 : 1);
      else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') this.move(event.key === 'ArrowUp' ? -1 : 1);
      else return;
      event.preventDefault();
    });
    this.element = element(
      'div',
      'finder',
      this.box,
      this.tally,
      iconButton('back', 'Previous match', () => this.move(-1)),
      iconButton('forward', 'Next match', () => this.move(1)),
      iconButton('failure', 'Close the search', () => this.close()),
    );
    withAttributes(this.element, { role: 'search', hidden: '' });
  }

  open(): void {
    this.element.hidden = false;
    this.box.focus();
    this.box.select();
    this.view.highlight(new Set(this.matches));
  }

  close(): void {
    if (this.element.hidden) return;
    this.element.hidden = true;
    this.view.highlight(new Set());
    this.closed();
  }

  /** Spaces do not count, since terms are written with and without them. Case counts once a capital is typed. */
  private search(): void {
    const squeezed = (text: string): string => text.normalize().replaceAll(' ', '');
    const wanted = squeezed(this.box.value);
    const ignoresCase = wanted === wanted.toLowerCase();
    this.texts ??= this.view.texts().map(squeezed);
    this.matches = this.texts.flatMap((text, id) =>
      wanted !== '' && (ignoresCase ? text.toLowerCase() : text).includes(wanted) ? [id] : [],
    );
    this.current = 0;
    this.view.highlight(new Set(this.matches));
    this.tally.textContent = wanted === '' ? '' : 'No match';
    this.move(0);
  }

  private move(by: number): void {
    const { length } = this.matches;
    if (length === 0) return;
    this.current = (this.current + by + length) % length;
    this.tally.textContent = `${grouped(this.current + 1)} of ${grouped(length)}`;
    this.view.reveal(at(this.matches, this.current));
  }
}
