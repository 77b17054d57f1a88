export type Child = Node | string;

/** Strings become text nodes. Nothing in the tester is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;

/** A screen reader reads a live region out again whenever it is written to. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Leaves alone what reads the same, so that it keeps its focus and how far it is scrolled. */
export function setChildren(target: HTMLElement, children: HTMLElement[]): void {
  if (target.textContent !== children.map((child) => child.textContent).join('')) target.replaceChildren(...children);
}
