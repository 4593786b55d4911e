// Drives the built page. The files share one server and one browser.

import "./explorer/editing.js";
import "./explorer/games.js";
import "./explorer/mates.js";
import "./explorer/phone.js";
