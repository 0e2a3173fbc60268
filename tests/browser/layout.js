// Evaluated in the page. Lists, in words, what overlaps, leaves the screen, is cut off or scrolls,
// and what is too small to read or to press.
({ within, parts, mayScroll }) => {
  // Boxes that only touch may differ by a rounding error.
  const SLACK = 1;
  const root = document.querySelector(within);
  const shown = [...root.querySelectorAll(parts)].filter(
    (part) => part.checkVisibility({ visibilityProperty: true }) && part.offsetWidth > 0,
  );
  const nameOf = (part) =>
    `#${part.closest("[id]").id}${part.id ? "" : ` ${part.localName}.${part.className}`}`;
  const boxOf = (part) => part.getBoundingClientRect();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const holds = (outer, inner) =>
    inner.left >= outer.left - SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  // Cards of one hand or one play lie on each other by design.
  const pileOf = (part) => (part.matches(".card") ? part.parentElement : part);

  const faults = new Set(shown.length ? [] : [`nothing is shown in ${within}`]);
  for (const [index, part] of shown.entries()) {
    if (!holds(new DOMRect(0, 0, innerWidth, innerHeight), boxOf(part))) {
      faults.add(`${nameOf(part)} leaves the screen`);
    }
    if (part.matches("button:not(.card), p") && part.scrollWidth > part.clientWidth + SLACK) {
      faults.add(`${nameOf(part)} is too narrow for its text`);
    }
    for (const other of shown.slice(index + 1)) {
      const belongTogether = part.contains(other) || pileOf(part) === pileOf(other);
      if (!belongTogether && overlap(boxOf(part), boxOf(other))) {
        faults.add(`${nameOf(part)} overlaps ${nameOf(other)}`);
      }
    }
  }
  for (const box of [
    document.documentElement,
    document.body,
    root,
    ...root.querySelectorAll("*"),
  ]) {
    const isPage = box === document.documentElement || box === document.body;
    const canScroll = isPage || /auto|scroll/.test(getComputedStyle(box).overflow);
    const excess = Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight);
    if (canScroll && excess > SLACK && !box.matches(mayScroll)) {
      faults.add(`${isPage ? "the page" : nameOf(box)} scrolls by ${excess}px`);
    }
  }

  const isShown = (part) => part.checkVisibility({ visibilityProperty: true });
  const isCramped = innerHeight <= (innerWidth > innerHeight ? 340 : 560);
  const smallestTarget = isCramped ? 36 : 44;
  const targets = "button:not(.card), a, select, input:not([type=checkbox]), label.switch";
  for (const target of [...root.querySelectorAll(targets)].filter(isShown)) {
    const { width, height } = boxOf(target);
    if (Math.min(width, height) < smallestTarget - 0.1) {
      faults.add(`${nameOf(target)} is only ${Math.round(width)} by ${Math.round(height)}px`);
    }
  }
  // A card is a picture, which is drawn at any size.
  for (const label of [...root.querySelectorAll(":not(.card *)")].filter(isShown)) {
    const hasWords = [...label.childNodes].some((node) => node.nodeValue?.trim());
    const size = parseFloat(getComputedStyle(label).fontSize);
    if (hasWords && size < 12) faults.add(`${nameOf(label)} is written in ${size}px`);
  }
  return [...faults];
};
