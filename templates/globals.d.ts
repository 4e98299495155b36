// What `tsc` cannot learn from the scripts themselves.

/** The report's translations, by their English wording. site/render.py puts them in site.js. */
declare const MESSAGES: Record<string, string[]>;

/** From assets/vega.js, which chart.js loads when the first chart is drawn. */
declare function vegaEmbed(element: Element, spec: object, options: object): Promise<{ view: any }>;

/** Finds an element of the workbench or the wall. Those listed are more than an HTMLElement. */
interface ElementById {
  (id: "search" | "show-quotes"): HTMLInputElement;
  (id: "dialog"): HTMLDialogElement;
  (id: string): HTMLElement;
}

/** The scripts select HTML elements, where the standard promises only an Element. */
interface ParentNode {
  querySelector<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag];
  querySelector(selectors: string): HTMLElement;
  querySelectorAll<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
  ): NodeListOf<HTMLElementTagNameMap[Tag]>;
  querySelectorAll(selectors: string): NodeListOf<HTMLElement>;
}
