/** Copying from a list gives quotations that can be pasted: words, group and question, no scores. */
Report.copying = (() => {
  /** The part of `element`'s text that lies within `range`. */
  function selected(element, range) {
    if (!range.intersectsNode(element)) return "";
    const part = document.createRange();
    part.selectNodeContents(element);
    if (element.contains(range.startContainer))
      part.setStart(range.startContainer, range.startOffset);
    if (element.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
    return part.toString().trim();
  }

  function copy(event) {
    const selection = getSelection();
    if (selection.isCollapsed || event.target.closest?.("input")) return;
    const range = selection.getRangeAt(0);
    const within = range.commonAncestorContainer;
    const holder = within instanceof Element ? within : within.parentElement;
    const list = holder.closest(".listing, dialog");
    const found = [...(list?.querySelectorAll(".response") ?? [])]
      .map((element) => ({ element, text: selected(element, range) }))
      .filter(({ text }) => text);
    if (!found.length) return;
    const [{ element, text }] = found;
    // A few words picked out of one response are wanted as they are.
    if (element.contains(within) && text !== element.textContent.trim()) return;
    const quotations = found.map(
      ({ element, text }) => `${Report.wording.quoted(text)}\n${element.dataset.source}`,
    );
    event.clipboardData.setData("text/plain", quotations.join("\n\n"));
    event.preventDefault();
  }

  return Object.freeze({ start: () => document.addEventListener("copy", copy) });
})();
