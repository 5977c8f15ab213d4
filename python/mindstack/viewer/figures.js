// @ts-check
// How one agent is drawn on the map.

const METER_INK = { low: "#f2f5fa", rising: "#ffc94d", full: INK.danger };

/**
 * @param {number} level From 0 to 1.
 * @returns {string}
 */
const meterColour = (level) => (level >= 1 ? METER_INK.full : level >= 0.5 ? METER_INK.rising : METER_INK.low);

/**
 * A thing is a small square. One with the tag `Body` lies crossed out, and one with `Hidden` is only an outline.
 * @param {CanvasRenderingContext2D} pen
 * @param {Shown} figure
 * @param {number} radius
 * @param {number} down As the camera's.
 */
function drawFigure(pen, { agent, pose, at, colour, tags, isThing }, radius, down) {
  const angle = ((pose.heading * Math.PI) / 180) * down,
    isBody = tags.includes("Body");
  if (isBody) {
    pen.beginPath();
    pen.ellipse(at.x, at.y, radius * 1.45, radius * 0.75, angle, 0, 2 * Math.PI);
  } else if (isThing) {
    const half = Math.max(radius * 0.55, 2.5);
    pen.beginPath();
    pen.roundRect(at.x - half, at.y - half, 2 * half, 2 * half, 1);
  } else if (agent.hasMind) {
    // A drop that points the way the agent faces.
    pen.beginPath();
    pen.arc(at.x, at.y, radius * 0.85, angle + 0.95, angle - 0.95);
    pen.lineTo(at.x + Math.cos(angle) * radius * 1.5, at.y + Math.sin(angle) * radius * 1.5);
    pen.closePath();
  } else {
    traceDiamond(pen, at, radius * 1.1);
  }
  pen.strokeStyle = INK.void;
  pen.lineWidth = 3;
  pen.stroke();
  if (tags.includes("Hidden")) {
    pen.fillStyle = INK.void;
    pen.fill();
    pen.strokeStyle = colour;
    pen.lineWidth = 1;
    return pen.stroke();
  }
  pen.fillStyle = faded(colour, isThing ? 0.7 : agent.hasMind ? 1 : 0.35 + 0.65 * pose.light);
  pen.fill();
  const arm = radius * 0.45;
  for (const side of isBody ? [-arm, arm] : [])
    strokeLine(
      pen,
      [
        { x: at.x + side, y: at.y - arm },
        { x: at.x - side, y: at.y + arm },
      ],
      INK.void,
      1.5,
    );
}

/**
 * A thin line from an agent to where one of its tasks is taking it, and a flag there.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} isRunning
 */
function drawGoal(pen, from, to, isRunning) {
  const colour = faded(INK.accent, isRunning ? 1 : 0.45);
  strokeLine(pen, [from, to], faded(INK.accent, isRunning ? 0.7 : 0.3));
  traceCircle(pen, to, 2.5);
  pen.fillStyle = colour;
  pen.fill();
  const top = to.y - 20;
  strokeLine(pen, [to, { x: to.x, y: top }, { x: to.x + 9, y: top + 3.5 }, { x: to.x, y: top + 7 }], colour, 1.5);
  pen.fill();
}

/**
 * A bar over an observer.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at Its middle.
 * @param {number} level From 0 to 1.
 */
function drawMeter(pen, { x, y }, level) {
  const width = 26,
    height = 4;
  pen.beginPath();
  pen.roundRect(x - width / 2 - 1.5, y - height / 2 - 1.5, width + 3, height + 3, 3);
  pen.fillStyle = INK.void;
  pen.fill();
  pen.strokeStyle = faded(INK.dim, 0.7);
  pen.lineWidth = 1;
  pen.stroke();
  pen.fillStyle = meterColour(level);
  pen.fillRect(x - width / 2, y - height / 2, Math.max(1, width * Math.min(level, 1)), height);
}
