// Elements are built from nodes and never from markup, so the text of a program stays text.

export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const result = document.createElement(tag);
  if (className) result.className = className;
  fill(result, children);
  return result;
}

export function fill(parent: Element, children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function withAttributes<Target extends Element>(target: Target, attributes: Record<string, string>): Target {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
): SVGElementTagNameMap[Tag] {
  return withAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes);
}

export function button(className: string, action: () => void, ...children: Child[]): HTMLButtonElement {
  const result = element('button', className, ...children);
  result.type = 'button';
  result.addEventListener('click', action);
  return result;
}

/** The item at an index that the picture promises to exist. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`the picture has no item ${index}`);
  return item;
}
