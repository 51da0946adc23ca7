import { withAttributes, element } from '../dom';
import { icon, iconButton } from '../icons';
import { grouped } from '../text';
import type { Shortcut } from '../view';
import { clamp } from './geometry';
import type { Diagram } from './model';

const PLAY_MILLISECONDS = 700;
const MAX_TICKS = 100;
/** This many leaps lead through the whole run. */
const LEAPS = 20;

/** The slider and its buttons. */
export class Stepper {
  readonly element: HTMLElement;
  readonly shortcuts: Shortcut[];
  private readonly slider = withAttributes(element('input'), { type: 'range', min: '0', 'aria-label': 'Step' });
  private readonly position = element('span', 'position');
  private readonly sentence = withAttributes(element('div', 'sentence'), { 'aria-live': 'polite' });
  private readonly playButton = iconButton('play', 'Play or pause', () => this.togglePlay());
  private readonly last: number;
  private step: number;
  private timer?: number;

  constructor(
    { steps, openingStep, results }: Diagram,
    private readonly moved: (step: number) => void,
  ) {
    this.last = steps - 1;
    this.step = openingStep;
    this.slider.max = String(this.last);
    this.slider.addEventListener('input', () => this.jump(this.slider.valueAsNumber));
    const first = { keys: ['Home'], label: 'First step', action: () => this.jump(0) };
    const back = { keys: ['ArrowLeft'], label: 'Step back', action: () => this.jump(this.step - 1) };
    const forward = { keys: ['ArrowRight'], label: 'Step forward', action: () => this.jump(this.step + 1) };
    const last = { keys: ['End'], label: 'Last step', action: () => this.jump(this.last) };
    const nextResult = (): void => this.jump(results.find((step) => step > this.step) ?? results[0] ?? this.step);
    const leap = Math.ceil(steps / LEAPS);
    const previousResult = (): void =>
      this.jump(results.findLast((step) => step < this.step) ?? results.at(-1) ?? this.step);
    this.shortcuts = [
      back,
      forward,
      { keys: ['PageUp'], label: 'Leap back', action: () => this.jump(this.step - leap) },
      { keys: ['PageDown'], label: 'Leap forward', action: () => this.jump(this.step + leap) },
      first,
      last,
      { keys: [' '], label: 'Play or pause', action: () => this.togglePlay() },
      { keys: ['n'], label: 'Next result', action: nextResult },
      { keys: ['b'], label: 'Previous result', action: previousResult },
    ];
    const ticks = results.slice(0, MAX_TICKS).map((step) => {
      const tick = element('span', 'tick');
      tick.style.left = this.share(step);
      return tick;
    });
    this.playButton.classList.add('play');
    this.element = element(
      'div',
      'stepper',
      iconButton('first', first.label, first.action),
      iconButton('back', back.label, back.action),
      this.playButton,
      iconButton('forward', forward.label, forward.action),
      iconButton('last', last.label, last.action),
      element('div', 'track', element('div', 'ticks', ...ticks), this.slider),
      this.position,
      this.sentence,
    );
  }

  describe(sentence: string): void {
    this.slider.value = String(this.step);
    this.slider.style.setProperty('--done', this.share(this.step));
    this.position.textContent = `${grouped(this.step + 1)} / ${grouped(this.last + 1)}`;
    this.sentence.textContent = this.sentence.title = sentence;
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.playButton.replaceChildren(icon('play'));
  }

  private share(step: number): string {
    return `${(100 * step) / Math.max(1, this.last)}%`;
  }

  jump(step: number): void {
    this.pause();
    this.go(step);
  }

  private go(step: number): void {
    this.step = clamp(step, 0, this.last);
    this.moved(this.step);
  }

  private togglePlay(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    this.go(this.step === this.last ? 0 : this.step + 1);
    this.playButton.replaceChildren(icon('pause'));
    this.timer = window.setInterval(() => {
      this.go(this.step + 1);
      if (this.step === this.last) this.pause();
    }, PLAY_MILLISECONDS);
  }
}
