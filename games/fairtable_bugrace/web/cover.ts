// The lobby's picture, which the build draws into cover.svg.

import "./art/art.css";

export { Cover } from "./art/portraits";
