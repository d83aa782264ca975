export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector(`#${id}`) as T;
}

export function field(id: string): HTMLInputElement {
  return byId<HTMLInputElement>(id);
}

export function onClick(id: string, action: (event: MouseEvent) => void): void {
  byId(id).addEventListener("click", action);
}

/** The value of the checked radio button in a group. */
export function choice(name: string): string {
  return (document.querySelector(`[name="${name}"]:checked`) as HTMLInputElement).value;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text = ""): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/** Changes the page. If that takes away the control with the focus, the answer gets it. */
export function keepingFocus(change: () => void): void {
  const focused = document.activeElement;
  change();
  if (focused?.matches(":disabled, [hidden], [hidden] *, [inert] *"))
    byId("answer-line").focus({ preventScroll: true });
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function download(blob: Blob, name: string): void {
  const link = element("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
