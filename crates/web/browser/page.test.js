// The page, used as a person would use it. What it shows is checked against the command line.
// The scenes share one process, since a browser is slow to start.

import "./scenes/map.js";
import "./scenes/markers.js";
import "./scenes/header.js";
import "./scenes/files.js";
import "./scenes/finder.js";
import "./scenes/compare.js";
import "./scenes/climate.js";
import "./scenes/access.js";
import "./scenes/hosts.js";
