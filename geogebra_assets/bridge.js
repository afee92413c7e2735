// Starts GeoGebra, and offers what the agent may ask of it. Only `load`, `open` and `dragged` write.
"use strict";

const shown = element => element.getClientRects().length > 0 && !element.closest("[aria-hidden=true]");
const visible = selector => [...document.querySelectorAll(selector)].filter(shown);
const frame = () => new Promise(requestAnimationFrame);
const box = element => {
  const r = element.getBoundingClientRect();
  return [r.left, r.top, r.right, r.bottom];
};
const construction = () => {
  const xml = ggb.getXML();
  return xml.slice(xml.indexOf("<construction"), xml.lastIndexOf("</geogebra>"));
};
const scrollState = () => ggb.getViewProperties(1) + visible(".avItem").slice(0, 1).map(box);

let events = [];
const take = kind => {
  const taken = events.filter(event => event[0] === kind);
  events = events.filter(event => event[0] !== kind);
  return taken.map(event => event.slice(1));
};

let rowless = 0; // objects of a loaded file that the algebra view leaves out
let loading = false;
let selecting = false;
let pressed = false;
let clickedRow = false;
addEventListener("pointerup", event => { clickedRow ||= !!event.target.closest?.(".avItem"); }, true);
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  addEventListener(type, event => { pressed = event.buttons > 0; }, true);
}

// What was selected and made since the last call.
const heard = () => {
  const added = take("add").flat();
  const drew = added.some(label => ggb.exists(label) && ggb.getObjectType(label) !== "point");
  return { selected: take("select").flat(), added, drew };
};
const state = () => ({
  xml: construction(),
  view: pager.view(),
  mode: ggb.getMode(),
  covered: pager.covered(),
  pressed,
});

const conditions = {
  "dialog": () => document.activeElement.matches(".dialogComponent input"),
  "no dialog": () => !visible(".dialogComponent").length,
  "menu": () => visible(".gwt-MenuItem").length,
  "editor": () => visible(".textEditor").length,
  "palette": () => visible(".SelectionTable td").length,
  "panel": () => visible(".PropertiesViewW").length,
  "released": () => !pressed,
  "loaded": () => !loading,
  "still": async () => {
    const before = scrollState();
    for (let i = 0; i < 3; i++) await frame();
    return before === scrollState();
  },
};

window.pager = {
  // The app loads a moment later, and the last that it tells of is the file's perspective.
  async load(archive, milliseconds) {
    loading = true;
    ggb.setFileJSON({ archive });
    const loaded = await pager.wait("loaded", milliseconds);
    events = [];
    rowless = 0;
    return loaded;
  },

  // False if the file never loads, or if GeoGebra finds fault with it.
  async open(base64, milliseconds) {
    const loaded = await new Promise(resolve => {
      setTimeout(resolve, milliseconds, false);
      ggb.setBase64(base64, () => resolve(true));
    });
    await pager.wait("still", milliseconds);
    events = [];
    rowless = ggb.getObjectNumber() - visible(".avItem").length;
    return loaded && ggb.getObjectNumber() > 0 && conditions["no dialog"]();
  },

  view: () => JSON.parse(ggb.getViewProperties(1)),

  read: () => ({ ...state(), renames: take("rename"), touched: heard().selected.length > 0 }),

  covered: () => visible(".dialogComponent, .gwt-PopupPanel .gwt-MenuItem, .PropertiesViewW").length > 0,
  inField: () => document.activeElement.matches("input"),

  // Once something is made a reading is due, so it comes along, unless it has renames to tell of.
  echo() {
    const echo = heard();
    const isDue = echo.added.length && !events.length;
    return [echo, isDue ? { ...state(), renames: [], touched: false } : null];
  },

  texts: labels => labels.map(label => ggb.getValueString(label, false)),
  construction,
  title: () => visible(".menuTitle")[0]?.textContent ?? "",
  selecting: () => selecting,
  mode: () => ggb.getMode(),
  backdrop() {
    const options = ggb.getGraphicsOptions(1);
    return { axes: options.axes.x.visible, grid: options.grid };
  },
  version: () => ggb.getVersion(),

  async wait(condition, milliseconds) {
    const end = performance.now() + milliseconds;
    while (!(await conditions[condition]())) {
      if (performance.now() > end) return false;
      await new Promise(resolve => setTimeout(resolve, 4));
    }
    return true;
  },

  boxes: (selector, text) =>
    visible(selector).filter(element => !text || element.innerText.trim() === text).map(box),

  // The control that stands under or beside a title in Settings.
  field(title, selector) {
    const label = visible(".PropertiesViewW .gwt-Label").find(e => e.textContent.trim() === title);
    const control = label?.parentElement.querySelector(selector);
    return control ? box(control) : null;
  },

  // The toolbar's button for each tool.
  categories() {
    const groups = ggb.getPerspectiveXML().match(/<toolbar [^>]*items="([^"]*)"/)[1].split("|");
    return visible(".toolbar_button[mode]").flatMap((button, index) =>
      groups[index].match(/\d+/g).map(mode => [Number(mode), box(button)]));
  },

  // The algebra view adds its rows a moment after the objects are made, and may scroll a moment
  // after a row is clicked.
  async rows(milliseconds) {
    const end = performance.now() + milliseconds;
    while (visible(".avItem").length + rowless < ggb.getObjectNumber() && performance.now() < end) await frame();
    while (clickedRow && !(await conditions.still()) && performance.now() < end);
    clickedRow = false;
    return visible(".avItem").map(row => ({
      text: row.querySelector(".elemText")?.textContent ?? "",
      box: box(row),
    }));
  },

  ggb: () => ggb.getBase64(),
  png: scale => ggb.getPNGBase64(scale, false, 96 * scale),
  svg: () => new Promise(resolve => ggb.exportSVG(resolve)),

  // The construction after each round of nudges. Every point is put back.
  dragged(rounds) {
    return rounds.map(nudges => {
      const places = nudges.map(([label]) => [label, ggb.getXcoord(label), ggb.getYcoord(label)]);
      for (const [label, dx, dy] of nudges) {
        ggb.setCoords(label, ggb.getXcoord(label) + dx, ggb.getYcoord(label) + dy);
      }
      const xml = construction();
      for (const place of places) ggb.setCoords(...place);
      return xml;
    });
  },
};

window.started = new Promise(resolve => {
  const applet = new GGBApplet({
    appName: "classic",
    perspective: "AG",
    width: innerWidth,
    height: innerHeight,
    language: "en",
    country: "US",
    showToolBar: true,
    showToolBarHelp: false,
    showMenuBar: true,
    showAlgebraInput: true,
    // At the bottom the input bar is a plain text field. In the algebra view it is a formula
    // editor, which reads x^2/4+1 as x^(2/(4+1)).
    algebraInputPosition: "bottom",
    showKeyboardOnFocus: false,
    preventFocus: true,
    enableRightClick: true,
    enableLabelDrags: true,
    enableShiftDragZoom: true,
    disableJavaScript: true,
    disableAutoScale: true,
    borderColor: "none",
    appletOnLoad(api) {
      window.ggb = api;
      api.registerRenameListener((from, to) => events.push(["rename", from, to]));
      api.registerAddListener(label => events.push(["add", label]));
      api.registerClientListener(event => {
        if (event.type === "perspectiveChange") loading = false;
        if (event.type === "select") events.push(["select", event.target]);
        if (event.type.endsWith("select")) selecting = event.type === "select" || !!event.target;
      });
      resolve();
    },
  }, true);
  applet.setHTML5Codebase("HTML5/5.0/web3d/");
  addEventListener("load", () => applet.inject("app"));
});
