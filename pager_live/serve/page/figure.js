// A GeoGebra of the page's own, in which the finished figure can be dragged.
"use strict";

const MARGIN = 36; // pixels, for the labels

// GeoGebra takes the focus whenever it loads a file, even while a person types in the page.
const focus = HTMLElement.prototype.focus;
HTMLElement.prototype.focus = function (options) {
  if (document.hasFocus()) focus.call(this, options);
};

const started = new Promise(resolve => {
  const applet = new GGBApplet({
    appName: "classic",
    perspective: "G",
    width: innerWidth,
    height: innerHeight,
    language: "en",
    showToolBar: false,
    showMenuBar: false,
    showAlgebraInput: false,
    enableRightClick: false,
    enableLabelDrags: true,
    preventFocus: true,
    disableJavaScript: true,
    disableAutoScale: true,
    borderColor: "none",
    appletOnLoad(api) {
      window.ggb = api;
      api.registerUpdateListener(() => figure.onchange());
      resolve(api);
    },
  }, true);
  applet.setHTML5Codebase("geogebra/HTML5/5.0/web3d/");
  addEventListener("load", () => applet.inject("app"));
});

let frame = null;
let known = null;
const objects = () => ggb.getXML().split("<construction")[1];

function fit() {
  if (!frame) return;
  const [x, y, width, height] = frame;
  ggb.setSize(innerWidth, innerHeight);
  const unit = Math.max(width / (innerWidth - 2 * MARGIN), height / (innerHeight - 2 * MARGIN)) || 0.02;
  const [dx, dy] = [unit * innerWidth / 2, unit * innerHeight / 2];
  ggb.setCoordSystem(x - dx, x + dx, y - dy, y + dy);
}
addEventListener("resize", fit);

window.figure = {
  onchange() {},

  async show(file, box) {
    known = null;
    const api = await started;
    await new Promise(resolve => api.setBase64(file, resolve));
    api.setPerspective("G");
    api.showAlgebraInput(false);
    await new Promise(requestAnimationFrame);
    frame = box;
    fit();
    known = objects();
  },

  // The file, if a person has changed it since the last call.
  changed() {
    if (known === null || known === objects()) return null;
    known = objects();
    return Uint8Array.from(atob(ggb.getBase64()), sign => sign.charCodeAt(0));
  },
};
