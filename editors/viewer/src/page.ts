// The entry point of the page that `--format html` writes.

import { element } from './dom';
import type { Picture } from './picture';
import './styles/page.css';
import { mount } from './viewer';

const container = document.getElementById('viewer') ?? document.body;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const { classList } = document.documentElement;
const followSystem = (): void => void classList.toggle('dark', prefersDark.matches);
followSystem();
prefersDark.addEventListener('change', followSystem);

try {
  const picture = JSON.parse(document.getElementById('picture')?.textContent ?? '') as Picture;
  mount(container, picture, { toggleTheme: () => classList.toggle('dark') });
  container.querySelector<HTMLElement>('.viewer')?.focus();
} catch (error) {
  container.replaceChildren(element('p', 'notice', `This picture cannot be shown: ${String(error)}`));
}
