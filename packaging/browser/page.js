// Loads the program, and gives it the browser's files and sound. app/platform/browser.cpp is the other half.

const largestFile = 64e6; // bytes, as in the program
const element = (id) => document.getElementById(id);
/** The unseen field through which Qt hears the keys. */
const keyboard = () => document.querySelector("body > input[type=text]");

/** Emscripten's module, once it has loaded. */
let program;

/** @param {string} words */
function cover(words) {
  element("status").textContent = words;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

/** @returns {Promise<ArrayBuffer>} */
async function fetchProgram() {
  const progress = element("progress");
  const response = await fetch(progress.dataset.program);
  if (!response.ok) {
    throw new Error(`The site answered ${response.status} for timestep.bin.`);
  }
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Copies a file into the program's memory. Of one that is too large, it takes just enough for that to be refused.
 * @param {string} name
 * @param {ReadableStream<Uint8Array>} stream
 * @returns {Promise<string>} its path there
 */
async function copyIn(name, stream) {
  const chunks = [];
  const reader = stream.getReader();
  for (let size = 0, read; size <= largestFile && !(read = await reader.read()).done; size += read.value.length) {
    chunks.push(read.value);
  }
  reader.cancel();
  const path = `/files/${name.replaceAll("/", "-") || "lecture.timestep"}`;
  program.FS.writeFile(path, new Uint8Array(await new Blob(chunks).arrayBuffer()));
  return path;
}

/** @returns {Promise<string[]>} what the address asks for, as the words of a command line */
async function wordsOfAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const words = [...(asked.has("stop") ? ["--stop", asked.get("stop")] : []), ...(asked.has("present") ? ["--present"] : [])];
  if (!asked.has("file")) {
    return location.hash.length > 1 ? [...words, location.href] : words;
  }
  const address = new URL(asked.get("file"), location.href);
  if (address.origin !== location.origin) {
    throw new Error("A link can name only a file that is on this site.");
  }
  const response = await fetch(address, { mode: "same-origin", cache: "no-cache" });
  if (!response.ok) {
    throw new Error(`The site answered ${response.status} for ${asked.get("file")}.`);
  }
  return [...words, await copyIn(decodeURIComponent(address.pathname.split("/").pop()), response.body)];
}

/** What the program calls. */
const page = {
  address: location.href.split("#")[0],

  /** @param {string} title */
  setTitle(title) {
    // Once another lesson or file is on show, the address no longer describes it.
    if ((this.firstTitle ??= title) !== title) {
      history.replaceState(null, "", this.address);
    }
    document.title = title.replace("[*]", "");
  },

  /** @param {boolean} isTyping whether a tablet should show its keyboard */
  setTyping(isTyping) {
    keyboard().inputMode = isTyping ? "text" : "none";
  },

  chooseFile() {
    element("file").value = "";
    element("file").click();
  },

  /** @param {string} path */
  download(path) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([program.FS.readFile(path)], { type: "application/octet-stream" }));
    link.download = path.split("/").pop();
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    if (!path.endsWith(".timestep")) {
      program.FS.unlink(path);
    }
  },

  /**
   * @param {Int16Array} samples
   * @param {number} rate
   * @returns {boolean}
   */
  play(samples, rate) {
    this.audio ??= new AudioContext();
    this.audio.resume();
    if (samples.length > 0) {
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
      buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
      const source = new AudioBufferSourceNode(this.audio, { buffer });
      const start = Math.max(this.audio.currentTime, this.queuedUntil ?? 0);
      source.connect(this.audio.destination);
      source.start(start);
      this.queuedUntil = start + buffer.duration;
    }
    return true;
  },
};

function takeFiles() {
  element("file").onchange = async ({ target: { files: [file] } }) => file && program.fileChosen(await copyIn(file.name, file.stream()));
  // Qt deletes a dropped file before the program has read it, so it is not told of drops.
  for (const kind of ["dragenter", "dragover", "drop"]) {
    addEventListener(kind, async (event) => {
      event.preventDefault();
      event.stopPropagation();
      const file = kind === "drop" && event.dataTransfer.files[0];
      if (file) {
        program.takeFile(await copyIn(file.name, file.stream()));
      }
    }, true);
  }
}

/** @param {RecoveryMirror} mirror */
function keepWork(mirror) {
  const keepNow = () => {
    program.keepWork();
    return mirror.store(program.FS);
  };
  setInterval(() => mirror.store(program.FS), 1000);
  addEventListener("visibilitychange", keepNow);
  addEventListener("beforeunload", (event) => keepNow() || event.preventDefault());
}

async function start() {
  element("status").textContent = "Loading…";
  element("progress").hidden = false;
  const mirror = new RecoveryMirror();
  program = await timestep_entry({
    wasmBinary: await fetchProgram(),
    noInitialRun: true,
    qtContainerElements: [element("screen")],
    page,
    onAbort: () => cover("Timestep has stopped. Reload the page, and it will offer you your work."),
  });
  program.FS.mkdir("/files");
  mirror.restore(program.FS);
  const [words, failure] = await wordsOfAddress().then((all) => [all, ""], (error) => [[], error.message]);
  program.showWindow(words, failure);
  element("cover").hidden = true;
  takeFiles();
  keepWork(mirror);
  // When a tooltip or a menu of Qt's goes, it leaves nothing listening to the keys.
  setInterval(() => document.hasFocus() && document.activeElement === document.body && keyboard().focus({ preventScroll: true }), 100);
  addEventListener("hashchange", () => location.reload());
}

start().catch((error) => {
  const advice = "Timestep needs WebAssembly and a site's own storage, as in Chrome 103, Firefox 113 or Safari 16.4, or later.";
  cover(`Timestep could not start here. ${advice} (${error.message})`);
});
