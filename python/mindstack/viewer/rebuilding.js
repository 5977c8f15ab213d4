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
  /** @type {unknown[]} */
  const marks = [control.key ?? control.textContent];
  for (let row = control.parentElement; row; row = row.parentElement) if ("key" in row) marks.push(row.key);
  return marks;
}

/**
 * The controls in `holder` that have these marks, in the page's order.
 * @param {HTMLElement} holder
 * @param {unknown[]} marks
 */
const controlsWith = (holder, marks) =>
  /** @type {Keyed[]} */ ([...holder.querySelectorAll("button, [tabindex]")]).filter((control) =>
    areSame(marksOf(control), marks),
  );

/**
 * Replaces all that is in `holder`. If a control in it had the focus, its new counterpart gets it.
 * @param {HTMLElement} holder
 * @param {unknown} children As for `element`.
 */
function rebuild(holder, children) {
  const focused = /** @type {Keyed} */ (document.activeElement),
    marks = holder.contains(focused) ? marksOf(focused) : null,
    before = marks ? controlsWith(holder, marks) : [];
  holder.replaceChildren(...element("div", children).childNodes);
  if (!marks) return;
  const after = controlsWith(holder, marks);
  // Controls that look alike are told apart by their order, which holds only if none has come or gone.
  if (after.length === before.length) after[before.indexOf(focused)]?.focus({ preventScroll: true });
  // Those that share a key belong to one thing, as a node and its gaps do, so the first can stand for the rest.
  else if ("key" in focused) after[0]?.focus({ preventScroll: true });
}
