// The program keeps a copy of each window's unsaved work in a folder of /recovery, which is only in memory. This
// mirrors those folders in the browser's storage, so that they outlive the tab.

class RecoveryMirror {
  static prefix = "timestep/recovery/";

  constructor() {
    /** @type {Map<string, string>} each folder that this tab answers for, and the times of its files when stored */
    this.stamps = new Map();
    /** @type {Set<string>} */
    this.inOtherTabs = new Set();
    /** @type {Set<string>} */
    this.inherited = new Set();

    // The other tabs answer while the program loads. Their work is not lost, so it is not offered.
    this.tabs = new BroadcastChannel("timestep");
    this.tabs.onmessage = ({ data }) => {
      if (data === "who") {
        this.tabs.postMessage([...this.stamps.keys()].filter((folder) => !this.inherited.has(folder)));
      } else {
        data.forEach((folder) => this.inOtherTabs.add(folder));
      }
    };
    this.tabs.postMessage("who");
  }

  /** @param {object} disk Emscripten's FS */
  restore(disk) {
    disk.mkdir("/recovery");
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(RecoveryMirror.prefix))) {
      const folder = key.slice(RecoveryMirror.prefix.length);
      if (!this.inOtherTabs.has(folder)) {
        disk.mkdir(`/recovery/${folder}`);
        for (const { name, text, time } of JSON.parse(localStorage[key])) {
          disk.writeFile(`/recovery/${folder}/${name}`, text);
          disk.utime(`/recovery/${folder}/${name}`, time, time);
        }
        this.inherited.add(folder);
        this.stamps.set(folder, "");
      }
    }
  }

  /**
   * @param {object} disk
   * @returns {boolean} false if the storage had no room
   */
  store(disk) {
    const namesIn = (path) => (disk.analyzePath(path).exists ? disk.readdir(path).filter((name) => name[0] !== ".") : []);
    let isWhole = true;
    for (const folder of new Set([...this.stamps.keys(), ...namesIn("/recovery").filter((name) => !name.includes("."))])) {
      const path = `/recovery/${folder}`;
      const files = namesIn(path).map((name) => ({ name, time: +disk.stat(`${path}/${name}`).mtime }));
      const stamp = JSON.stringify(files);
      try {
        if (!files.some(({ name }) => name.endsWith(".timestep"))) {
          localStorage.removeItem(RecoveryMirror.prefix + folder);
        } else if (!this.inherited.has(folder) && (stamp !== this.stamps.get(folder) || !localStorage[RecoveryMirror.prefix + folder])) {
          const whole = files.map((file) => ({ ...file, text: disk.readFile(`${path}/${file.name}`, { encoding: "utf8" }) }));
          localStorage[RecoveryMirror.prefix + folder] = JSON.stringify(whole);
        }
        this.stamps.set(folder, stamp);
      } catch {
        isWhole = false;
      }
    }
    return isWhole;
  }
}
