import { card } from "./told.js";

const SETTLE_MILLISECONDS = 600; // a drag is checked once the points have rested so long
const WINDOW = [1280, 720];
const $ = selector => document.querySelector(selector);
const show = what => { $("#stage").dataset.shows = what; };
const say = words => { $("#progress span").textContent = words; };

const applet = new Promise(resolve => {
  const look = () => $("#applet").contentWindow.figure && resolve($("#applet").contentWindow.figure);
  $("#applet").addEventListener("load", look);
  look();
});
let attached = null;
let busy = false;
let shown = null;
let version = null; // of the figure that the applet holds
let sending = Promise.resolve();

async function call(path, options) {
  const answer = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Start `pager-live ui` again.");
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}

function complain(error) {
  $("#fault").textContent = error.message;
  say("");
}

// One thing at a time. Buttons stay focusable meanwhile, so that the keyboard keeps its place.
async function exclusively(work) {
  const mark = now => {
    busy = now;
    document.querySelectorAll("button:not(#stop)").forEach(button => { button.ariaDisabled = now; });
    $("#applet").inert = now;
    $("progress").hidden = !now;
    $("progress").removeAttribute("value");
  };
  if (busy) return;
  mark(true);
  $("#fault").textContent = "";
  await sendDrag().then(work).catch(complain);
  mark(false);
}

function tell(results) {
  $("#told").replaceChildren(...results.map(card).reverse());
}

async function refresh() {
  const { told, figure } = await (await call("state")).json();
  tell(told);
  $("#downloads").hidden = !figure;
  $("label[for=text]").textContent = figure ? "What next?" : "What shall I draw?";
  shown = version = figure?.id;
  if (!figure) return show("nothing");
  $("#still").src = `data:image/png;base64,${figure.picture}`;
  show("still");
  applet.then(async own => {
    await own.show(figure.file, figure.frame);
    if (shown === figure.id && $("#stage").dataset.shows === "still") show("applet");
  });
}

function sendDrag() {
  const body = $("#applet").contentWindow.figure?.changed();
  if (body) {
    say("");
    const sent = sending.then(async () => {
      const answer = await (await call(`drag?of=${encodeURIComponent(version)}`, { method: "POST", body })).json();
      version = answer.id;
      tell(answer.told);
    });
    sending = sent.catch(error => refresh().then(() => complain(error), complain));
    return sent;
  }
  return sending;
}

async function* lines(answer) {
  const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part; !(part = await reader.read()).done;) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop();
    yield* whole.map(line => JSON.parse(line));
  }
}

function follow({ says, done, total, at, screen }) {
  if (screen) {
    $("#live img").src = `data:image/png;base64,${screen}`;
    show("live");
  }
  if (at) {
    $("#pointer").hidden = false;
    Object.assign($("#pointer").style, { left: `${100 * at[0] / WINDOW[0]}%`, top: `${100 * at[1] / WINDOW[1]}%` });
  }
  if (total) Object.assign($("progress"), { max: total, value: done });
  if (says) say(says);
}

const encoded = file => new Promise((resolve, reject) => {
  const onload = event => resolve(event.target.result.split(",")[1] ?? "");
  const onerror = () => reject(new Error(`${file.name} cannot be read.`));
  Object.assign(new FileReader(), { onload, onerror }).readAsDataURL(file);
});

// What was typed stays in its field unless the request is verified.
const ask = (text, { begins = false, file = null, typed = false } = {}) => exclusively(async () => {
  say("Planning");
  $("#stop").hidden = false;
  let result;
  try {
    const upload = file && { name: file.name, data: await encoded(file) };
    const answer = await call("ask", { method: "POST", body: JSON.stringify({ text, new: begins, file: upload }) });
    for await (const line of lines(answer)) result = line.result ?? follow(line);
  } finally {
    if (document.activeElement === $("#stop")) $("#text").focus();
    $("#stop").hidden = $("#pointer").hidden = true;
    await refresh();
  }
  const { status, reason } = result;
  say(reason ? `${status[0].toUpperCase()}${status.slice(1)}. The figure is as it was, and the results say why.` : `Verified.${shown ? " Drag the points, or go on." : ""}`);
  if (!reason) $("#examples").open = !shown;
  if (typed && !reason) {
    if ($("#text").value === text) $("#text").value = "";
    attach(null);
  }
});

function attach(file) {
  attached = file;
  $("#attached").hidden = !file;
  $("#attached span").textContent = file ? `${file.name} will begin a new figure.` : "";
  $("#file").value = "";
  $("#text").focus({ preventScroll: !file });
}

const download = form => exclusively(async () => {
  say(form === "video" ? "Making the video. That can take a few minutes." : "Making the file");
  const answer = await call(`download/${form}${$("#bw").checked ? "?bw" : ""}`);
  const name = answer.headers.get("content-disposition").match(/filename="(.*)"/)[1];
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  say(`Downloaded ${name}`);
});

const askTyped = begins => ask($("#text").value, { begins, file: attached, typed: true });
const stop = () => $("#stop").hidden || call("stop", { method: "POST" }).catch(complain);
const on = (selector, type, listener) => $(selector).addEventListener(type, listener);

on("#asking", "submit", event => { event.preventDefault(); askTyped(false); });
on("#text", "keydown", event => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  askTyped(false);
});
on("body", "keydown", event => event.key === "Escape" && stop());
on("#stop", "click", stop);
on("#new", "click", () => $("#text").value.trim() || attached ? askTyped(true) : ask("clear"));
on("#undo", "click", () => ask("undo"));
on("#attach", "click", () => $("#file").click());
on("#detach", "click", () => attach(null));
on("#file", "change", event => attach(event.target.files[0]));
on("#examples", "click", ({ target }) => {
  if (target.matches("button")) ask(target.textContent, { begins: !!target.closest("[data-begins]") });
});
on("#downloads", "click", ({ target }) => target.dataset.form && download(target.dataset.form));

// Text that is copied from a document may come with a picture of itself.
on("body", "paste", event => {
  const { files, types } = event.clipboardData;
  if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  attach(files[0]);
});

function takeDrops(view) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    view.addEventListener(type, event => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // or GeoGebra would open it itself
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") attach(event.dataTransfer.files[0]);
    }, true);
  }
}
takeDrops(window);

applet.then(own => {
  let timer;
  own.onchange = () => {
    clearTimeout(timer);
    timer = setTimeout(() => busy || sendDrag().catch(() => {}), SETTLE_MILLISECONDS);
  };
  takeDrops($("#applet").contentWindow);
});
refresh().catch(complain);
