// From pressed and held keys to directions.

/** @import { Point } from "./data.d.ts" */

/** @type {Map<string, Point>} */
const ARROWS = new Map([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, -1]],
  ["arrowdown", [0, 1]],
  ["a", [-1, 0]],
  ["d", [1, 0]],
  ["w", [0, -1]],
  ["s", [0, 1]],
  ["Numpad4", [-1, 0]],
  ["Numpad6", [1, 0]],
  ["Numpad8", [0, -1]],
  ["Numpad2", [0, 1]],
  ["Numpad7", [-1, -1]],
  ["Numpad9", [1, -1]],
  ["Numpad1", [-1, 1]],
  ["Numpad3", [1, 1]],
]);
const CHORD_WINDOW = 90; // milliseconds that an arrow waits for a second one
const RUN_EVERY = 65;

/**
 * @typedef {object} Walker
 * @property {() => boolean} hasDiagonals
 * @property {(direction: Point) => boolean} canGo
 * @property {(direction: Point) => void} go
 */

export class Arrows {
  /** @param {Walker} walker */
  constructor(walker) {
    this.walker = walker;
    /** @type {Map<string, Point>} by the key's code, the newest last */
    this.held = new Map();
    /** @type {Point | null} an arrow that may become one of a pair */
    this.undecided = null;
    this.timer = 0;
    this.lastRun = 0;
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  /**
   * False if the key is no arrow.
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  press(event, name) {
    const direction = ARROWS.get(name) ?? ARROWS.get(event.code);
    if (!direction) {
      return false;
    }
    this.held.set(event.code, direction);
    if (event.repeat) {
      this.run(event.timeStamp);
    } else {
      this.tap(direction);
    }
    return true;
  }

  /** @param {string} code */
  release(code) {
    if (this.held.delete(code)) {
      this.decide();
    }
  }

  /** @param {Point} direction */
  tap(direction) {
    if (this.undecided && crosses(this.undecided, direction)) {
      this.undecided = between(this.undecided, direction);
      this.decide();
      return;
    }
    this.decide();
    this.undecided = direction;
    if (!this.walker.hasDiagonals()) {
      this.decide();
    } else if (this.walker.canGo(direction)) {
      this.timer = setTimeout(() => this.decide(), CHORD_WINDOW);
    }
  }

  /** Let an arrow that waits for a second one act. */
  decide() {
    const direction = this.undecided;
    clearTimeout(this.timer);
    this.undecided = null;
    if (direction) {
      this.walker.go(direction);
    }
  }

  /**
   * Move the way of the newest arrow or, where that is shut, of an older one across it.
   * @param {number} now
   */
  run(now) {
    if (now - this.lastRun < RUN_EVERY) {
      return;
    }
    this.lastRun = now;
    const [newest, ...older] = [...this.held.values()].reverse();
    const across = older.filter((way) => crosses(way, newest));
    const choices = [newest, ...across];
    if (across.length > 0 && this.walker.hasDiagonals()) {
      choices.unshift(between(newest, across[0]));
    }
    const open = choices.find(this.walker.canGo);
    if (open) {
      this.walker.go(open);
    }
  }
}

/** @param {Point} a @param {Point} b */
function crosses(a, b) {
  return a[0] * b[0] + a[1] * b[1] === 0;
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
function between(a, b) {
  return [a[0] + b[0], a[1] + b[1]];
}
