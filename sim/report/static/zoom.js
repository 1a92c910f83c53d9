// The buttons on a map.

import { frameOf, Viewport } from "../../drawing/static/viewport.js";
import { onClick, one } from "./page.js";

const ZOOM_STEP = 1.8;

/**
 * @param {string} section The selector of the part of the page that holds the map.
 * @param {() => {x: number, y: number}} focus Where the button zooms to.
 */
export function zoomable(section, focus) {
  const viewport = new Viewport(one(`${section} .viewport > svg`, SVGSVGElement));
  onClick(`${section} [data-zoom=in]`, () => {
    const [point, inSight] = [focus(), viewport.shows(focus())];
    viewport.zoomBy(ZOOM_STEP);
    if (inSight) viewport.lookAt(point); // unless the reader has dragged the map away from it
  });
  onClick(`${section} [data-zoom=out]`, () => viewport.zoomBy(1 / ZOOM_STEP));
  onClick(`${section} [data-frame]`, (button) => {
    viewport.fit(frameOf(button.getAttribute("data-frame")));
  });
  viewport.svg.addEventListener("dblclick", (event) => {
    viewport.zoomBy(ZOOM_STEP, viewport.pointAt(event));
  });
  return viewport;
}
