export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector(`#${id}`) as T;
}

export function field(id: string): HTMLInputElement {
  return byId<HTMLInputElement>(id);
}

export function onClick(id: string, action: () => void): void {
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
