// @ts-check
// Fields of view on the map.

const RAYS_PER_RADIAN = 40;
/** With more cones than this on the screen, all but the chosen agent's are flat, coarse and fainter. */
const MOST_FINE_SIGHTS = 12;
/** With more than this, they merge into a wash, which is drawn with fewer pixels and fewer rays. */
const MOST_SHARP_SIGHTS = 200;
/** By style, what the number of rays is multiplied by. */
const SIGHT_DETAIL = { chosen: 3, fine: 3, flat: 0.2, wash: 0.1 };
/** The most that the others' cones hide of the floor, however many overlap. */
const SIGHT_OPACITY = { fine: 0.28, flat: 0.15, wash: 0.15 };

/** @typedef {Point & {reach: number}} Ray A direction of length 1, and how far sight goes along it. */

/**
 * The rim of what can be seen from a pose.
 * @param {Floor | undefined} floor
 * @param {Pose} pose
 * @param {{sight: number, fieldOfView: number}} eyes
 * @param {number} detail It multiplies the number of rays.
 * @returns {Place[]}
 */
function sightOutline(floor, pose, { sight, fieldOfView }, detail) {
  const width = (clamp(fieldOfView, 0, 360) * Math.PI) / 180,
    first = (pose.heading * Math.PI) / 180 - width / 2;
  const gaps = Math.ceil(width * RAYS_PER_RADIAN * detail) + 1;
  /** @type {Ray[]} */
  const rays = [];
  for (let ray = 0; ray <= gaps; ++ray) {
    const angle = first + (width * ray) / gaps;
    rays.push({ x: Math.cos(angle), y: Math.sin(angle), reach: floor?.tiles?.reach(pose, angle, sight) ?? sight });
  }
  floor?.walls?.stop(pose, rays);
  const rim = rays.map(({ x, y, reach }) => ({ x: pose.x + x * reach, y: pose.y + y * reach, height: pose.height }));
  return fieldOfView < 360 ? [pose, ...rim] : rim;
}

/**
 * @param {Surface} surface
 * @param {Camera} camera
 * @param {Shown[]} shown
 * @param {Shown | undefined} chosen
 */
function drawSights(surface, camera, shown, chosen) {
  const watchers = shown.filter(({ agent, tags }) => agent.identity.sight > 0 && !tags.includes("Body"));
  const others = watchers.filter((one) => one !== chosen),
    style = others.length > MOST_SHARP_SIGHTS ? "wash" : others.length > MOST_FINE_SIGHTS ? "flat" : "fine";
  /** @param {CanvasRenderingContext2D} layer */
  const drawOthers = (layer) => others.forEach((one) => drawSight(layer, camera, one, style));
  if (others.length) surface.drawFaded(SIGHT_OPACITY[style], drawOthers, style === "wash" ? 1 / 3 : 1);
  if (chosen && watchers.includes(chosen)) drawSight(surface.pen, camera, chosen, "chosen");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Shown} watcher
 * @param {keyof SIGHT_DETAIL} style
 */
function drawSight(pen, camera, { agent: { identity }, pose, at, colour }, style) {
  pen.save();
  camera.floors?.clip(pen, camera, pose);
  camera.trace(pen, sightOutline(camera.floors?.at(pose), pose, identity, SIGHT_DETAIL[style]));
  if (style === "flat" || style === "wash") {
    pen.fillStyle = faded(colour, 0.5);
  } else {
    const fading = pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, identity.sight * camera.scale);
    fading.addColorStop(0, faded(colour, style === "chosen" ? 0.42 : 0.9));
    fading.addColorStop(1, faded(colour, style === "chosen" ? 0.07 : 0.1));
    pen.fillStyle = fading;
  }
  pen.fill();
  pen.strokeStyle = faded(colour, 0.4);
  pen.lineWidth = 1;
  if (style === "chosen") pen.stroke();
  pen.restore();
}
