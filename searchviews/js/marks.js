// The things that stand on a map. Each is drawn around (0, 0), in a cell one unit across.
// They match STYLES in boards.py, which draws the same things with matplotlib.

const TARGETS = ["pellet", "corner", "ghost"]; // these vanish once they are visited
const WALKERS = ["pacman", "king", "start"];
const LEAST_PIXELS = { goal: 16, exit: 12, start: 13, station: 10, pacman: 10, king: 10, ghost: 8 };

function disc(pen, radius, colour, x = 0, y = 0) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

function star(pen, tips, outer, inner, colour, outlined = false) {
  pen.beginPath();
  for (let i = 0; i < 2 * tips; i++) {
    const radius = i % 2 ? inner : outer, angle = (i * Math.PI) / tips;
    pen.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
  pen.closePath();
  Object.assign(pen, { fillStyle: colour, strokeStyle: "white", lineWidth: 0.1 });
  if (outlined) pen.stroke();
  pen.fill();
}

function cross(pen, reach, width, colour, angle) {
  pen.rotate(angle);
  pen.fillStyle = colour;
  pen.fillRect(-reach, -width / 2, 2 * reach, width);
  pen.fillRect(-width / 2, -reach, width, 2 * reach);
}

function glyph(pen, text, size, colour, halo = "") {
  pen.scale(0.01, 0.01); // browsers will not set type a fraction of a pixel high
  Object.assign(pen, { font: `${size * 100}px "DejaVu Sans", "Segoe UI Symbol", sans-serif` });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: colour });
  Object.assign(pen, { strokeStyle: halo || "transparent", lineWidth: 10, lineJoin: "round" });
  pen.strokeText(text, 0, 5);
  pen.fillText(text, 0, 5);
}

const MARKS = {
  threat: (pen) => cross(pen, 0.2, 0.11, "#d55e00", Math.PI / 4),
  overestimate: (pen) => cross(pen, 0.45, 0.07, "#d0451b", Math.PI / 4),
  station: (pen) => cross(pen, 0.42, 0.3, "#cc79a7", 0),
  goal: (pen) => star(pen, 5, 0.52, 0.22, "#009e73", true),
  exit: (pen) => star(pen, 5, 0.52, 0.22, "#009e73", true),
  pellet: (pen) => disc(pen, 0.15, "#f3c77f"),
  capsule: (pen) => disc(pen, 0.28, "#f3c77f"),
  corner: (pen) => star(pen, 2, 0.3, 0.3, "#f0b35a"),
  start(pen) {
    disc(pen, 0.4, "white");
    disc(pen, 0.34, "#0072b2");
  },
  king(pen) {
    disc(pen, 0.46, "#0072b2");
    glyph(pen, "♚", 0.8, "white");
  },
  pacman(pen, colour = "#f0e442", heading = 0) {
    pen.rotate(heading);
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, 0.43, 0.56, -0.56);
    pen.fillStyle = colour;
    pen.fill();
  },
  ghost(pen) {
    pen.beginPath();
    pen.arc(0, 0, 0.4, Math.PI, 0);
    for (let i = 0; i < 5; i++) pen.lineTo(0.4 - 0.2 * i, i % 2 ? 0.24 : 0.4);
    pen.fillStyle = "#cc79a7";
    pen.fill();
    for (const x of [-0.15, 0.15]) disc(pen, 0.1, "white", x, -0.08);
  },
};

function markIcon(kind) {
  const icon = element("canvas", { width: 32, height: 32, class: "sl-key", "aria-hidden": true });
  const pen = icon.getContext("2d");
  pen.setTransform(32, 0, 0, 32, 16, 16);
  MARKS[kind](pen);
  return icon;
}
