// @ts-check
// Building a part of the page again, without taking the keyboard's focus from its user.

/** @typedef {HTMLElement & {key?: unknown}} Keyed A `key` tells a row or a control from others, whatever its words. */

/** @type {(one: readonly unknown[], other: ?readonly unknown[]) => boolean} */
const areSame = (one, other) => one.length === other?.length && one.every((item, at) => item === other[at]);

/**
 * What a control is known by: its key or else its words, and the keys of the rows around it.
 * @param {Keyed} control
 * @returns {unknown[]}
 */
function marksOf(control) {
  const marks = [control.key ?? control.textContent];
  for (let row = control.parentElement; row; row = row.parentElement) if ("key" in row) marks.push(row.key);
  return marks;
}

/**
 * Replaces all that is in `holder`. If a control in it had the focus, its new counterpart gets it.
 * @param {HTMLElement} holder
 * @param {unknown} children As for `element`.
 */
function rebuild(holder, children) {
  const focused = holder.contains(document.activeElement) ? /** @type {Keyed} */ (document.activeElement) : null,
    marks = focused && marksOf(focused);
  const alike = () =>
    /** @type {Keyed[]} */ (focused ? [...holder.querySelectorAll(focused.localName)] : []).filter(
      (control) => control.tabIndex >= 0 && areSame(marksOf(control), marks),
    );
  const before = alike();
  holder.replaceChildren(...element("div", children).childNodes);
  const after = alike();
  // Controls that look alike are told apart by their order, which holds only if none has come or gone.
  if (focused && after.length === before.length) after[before.indexOf(focused)]?.focus({ preventScroll: true });
}
