// The controls' icons, as strokes on a grid of 24.

export const ICONS = {
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  compare: "M3 5h7.5v14H3zM13.5 5H21v14h-7.5z",
  sliders: "M4 6h16M4 12h16M4 18h16M9 4v4M16 10v4M7 16v4",
  neighbours: "M4 4h16v16H4zM4 11l7 1 3-8M11 12l3 3 6-1M14 15l-3 5",
  ruler: "M3 6v12M21 6v12M6 12h12M9 9l-3 3 3 3M15 9l3 3-3 3",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  folder: "M3 19V5h6l2 3h10v11z",
  pin: "M12 21q-7-8-7-12a7 6.5 0 0 1 14 0q0 4-7 12M12 9h.1",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  target: "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M12 3v5M12 16v5M3 12h5M16 12h5",
  layers: "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.5 9h.1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  stop: "M7 7h10v10H7z",
};

/** @param {string} path */
export function icon(path) {
  const [svg, stroke] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  stroke.setAttribute("d", path);
  svg.append(stroke);
  return svg;
}
