// What every panel shares: elements, canvases and numbers. Text from a recording only ever becomes a text node.

const INK = {
  void: "#0a0d12",
  line: "#252d3b",
  text: "#dfe5ee",
  dim: "#8d99ad",
  accent: "#7ab8ff",
  danger: "#ff5566",
  sound: "#9fd8ff",
  plain: "#f2f5fa",
  scenery: "#76839a",
};
const FONT = 'Inter, system-ui, "Segoe UI", sans-serif';

const byId = (id) => document.getElementById(id);
const clamp = (number, low, high) => Math.min(Math.max(number, low), high);
const short = (number, digits = 2) => String(Number(number.toFixed(digits)));
const seconds = (time) => `${time.toFixed(2)} s`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * `element("div.a", ...children)`. Children may be nested in arrays, and those that are falsy are left out.
 * @returns {HTMLElement}
 */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/**
 * Text that is the same is left alone, so that it stays selected and needs no layout.
 * @param {Element} holder
 * @param {string} text
 */
function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

function tinted(made, colour) {
  made.style.setProperty("--colour", colour);
  return made;
}

/** `colour` is "#rrggbb". */
const faded = (colour, opacity) =>
  colour +
  Math.round(clamp(opacity, 0, 1) * 255)
    .toString(16)
    .padStart(2, "0");

/** The least of 1, 2 or 5 times a power of ten that is at least `rough`. */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((multiple) => power * multiple >= rough) ?? 10);
}

/** A canvas that is drawn on in CSS pixels, and is sharp at any pixel ratio. */
class Surface {
  width = 0;
  height = 0;
  #layer = document.createElement("canvas");

  constructor(canvas, onResize) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      onResize();
    }).observe(canvas);
  }

  /** Clears it, and gives its context. */
  begin() {
    const { canvas, pen } = this,
      ratio = devicePixelRatio;
    const width = Math.round(this.width * ratio),
      height = Math.round(this.height * ratio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.font = `10px ${FONT}`;
    pen.lineWidth = 1;
    pen.textAlign = "left";
    pen.textBaseline = "middle";
    return pen;
  }

  /**
   * Fades a drawing as a whole, so that its overlapping shapes never add up to more than `opacity`.
   * @param {number} opacity
   * @param {(pen: CanvasRenderingContext2D) => void} draw
   * @param {number} [sharpness] The share of the pixels along each side that it is drawn with. Fewer are faster.
   */
  drawFaded(opacity, draw, sharpness = 1) {
    const { canvas, pen } = this;
    if (!canvas.width || !canvas.height) return;
    const [width, height] = [canvas.width, canvas.height].map((side) => Math.ceil(side * sharpness)),
      layer = this.#layer.getContext("2d");
    if (this.#layer.width !== width || this.#layer.height !== height) Object.assign(this.#layer, { width, height });
    layer.resetTransform();
    layer.clearRect(0, 0, width, height);
    layer.setTransform(new DOMMatrix().scale(sharpness).multiply(pen.getTransform()));
    draw(layer);
    pen.save();
    pen.resetTransform();
    pen.globalAlpha = opacity;
    pen.drawImage(this.#layer, 0, 0, width / sharpness, height / sharpness);
    pen.restore();
  }
}

/** `text`, or as much of it as fits in `width` pixels with an ellipsis. */
function cutToFit(pen, text, width) {
  const fits = (words) => pen.measureText(words).width <= width;
  if (fits(text)) return text;
  let kept = "";
  for (const letter of text) {
    if (!fits(`${kept}${letter}…`)) break;
    kept += letter;
  }
  return `${kept.trimEnd()}…`;
}

function strokeLine(pen, points, colour, width = 1, dashes = []) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

function traceCircle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function traceDiamond(pen, { x, y }, radius) {
  pen.beginPath();
  for (const [right, down] of [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ])
    pen.lineTo(x + right * radius, y + down * radius);
  pen.closePath();
}
