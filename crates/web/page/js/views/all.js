// The views, in the order of their tabs.

import { ICONS } from "../icons.js";
import { mountClimate } from "./climate.js";
import { mountCompare } from "./compare.js";
import { mountDistances } from "./distances.js";
import { mountFinder } from "./finder.js";
import { mountMap } from "./map.js";
import { mountNeighbours } from "./neighbours.js";

export const VIEWS = [
  { name: "map", label: "Map", icon: ICONS.map, mount: mountMap },
  { name: "finder", label: "Finder", icon: ICONS.search, mount: mountFinder },
  { name: "compare", label: "Compare", icon: ICONS.compare, mount: mountCompare },
  { name: "climate", label: "Climate", icon: ICONS.sliders, mount: mountClimate },
  { name: "neighbours", label: "Neighbours", icon: ICONS.neighbours, mount: mountNeighbours },
  { name: "distances", label: "Distances", icon: ICONS.ruler, mount: mountDistances },
];
