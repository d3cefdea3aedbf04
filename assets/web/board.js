// The picture of a round, and the camera on it.

import { byId, clamp, pathElement, prefersStillness, svg } from "./page.js";
import { isPaired, NO_CHASER } from "./rules.js";

/** @import { Path, Point } from "./data.d.ts" */
/** @import { Round } from "./round.js" */

export const CELL = 100;
const MARGIN = 45; // around a floor, for the arrows at its gaps
const SMALLEST_CELL = 15; // pixels; a maze that fits only with smaller cells is shown in part
const AMPLE_CELL = 22; // from which there is no need to zoom
const CLOSE_CELL = 30;
const LARGEST_CELL = 160;
const SMALLEST_PLAYER = 4; // its radius
const FREE_SHARE = 0.2; // of the view, each way from its middle, where the camera stays still
const GLIDE = 110; // milliseconds a move
const LONGEST_GLIDE = 450;
const BUMP = 9;

export class Board {
  /** @param {Round} round */
  constructor(round) {
    const { scenery } = round.maze;
    this.round = round;
    this.element = byId("board");
    this.centers = summed(round.maze.centers);
    this.floor = 0;
    this.isZoomSwitched = false; // from what suits the screen
    this.view = ""; // the floor and the scale, which change at once, with no panning
    /** @type {Point} */
    this.middle = this.center(round.state.vertex);
    this.trail = svg("path", { class: "trail" });
    this.solution = svg("path", { class: "solution" });
    this.cues = svg("path", { class: "cues" });
    this.things = scenery.things.map(([key, paths]) => ({ key: BigInt(key), node: layer(paths) }));
    this.player = svg("circle", { id: "player" });
    this.goals = layer(scenery.goals);
    this.chaser = layer(scenery.chaser);
    const things = this.things.map(({ node }) => node);
    const world = svg("g", { id: "world" }, [
      layer(scenery.ground),
      svg("g", { class: "carved" }, [layer(scenery.bridges), this.trail, this.solution]),
      layer(scenery.walls),
      svg("g", { class: "fallen" }, [layer(scenery.fallen)]),
      this.goals,
      svg("g", { class: "carved" }, [layer(scenery.marks), ...things, this.cues, this.chaser]),
      this.player,
    ]);
    this.clip = svg("rect");
    this.camera = svg("g", { id: "camera", "clip-path": "url(#floor-in-view)" }, [world]);
    const clipPath = svg("clipPath", { id: "floor-in-view" }, [this.clip]);
    byId("picture").replaceChildren(clipPath, this.camera);
  }

  /** @param {number} vertex */
  center(vertex) {
    return this.centers[vertex];
  }

  /** @param {number} vertex */
  floorOf(vertex) {
    const [x] = this.center(vertex);
    return this.round.maze.floors.findIndex(([, , right]) => x <= right);
  }

  /**
   * The left, top, width and height of a floor with its margin.
   * @param {number} floor
   */
  frameOf(floor) {
    const [left, top, right, bottom] = this.round.maze.floors[floor];
    return [left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  }

  /** The pixels a cell at which a whole floor fits. */
  get fittingCell() {
    const [, , width, height] = this.frameOf(0);
    const scale = Math.min(this.element.clientWidth / width, this.element.clientHeight / height);
    return clamp(scale * CELL, 0.1, LARGEST_CELL); // a hidden frame has no size
  }

  get canZoom() {
    return this.fittingCell < AMPLE_CELL;
  }

  get isClose() {
    const isTooSmall = this.fittingCell < SMALLEST_CELL;
    return this.canZoom && isTooSmall !== this.isZoomSwitched;
  }

  draw() {
    const { state, solution, trail } = this.round;
    this.trail.setAttribute("d", this.outlineOf(trail));
    this.solution.setAttribute("d", Array.isArray(solution) ? this.outlineOf(solution) : "");
    this.cues.setAttribute("d", this.cuesOutline());
    this.goals.classList.toggle("reached", this.round.isWon);
    for (const { key, node } of this.things) {
      node.style.display = key & state.keys ? "none" : "";
    }
    this.player.style.transform = translation(this.center(state.vertex));
    if (state.chaser !== NO_CHASER) {
      this.chaser.style.transform = translation(this.center(state.chaser));
    }
    this.aim();
  }

  /** Fit the floor in view, or else keep the player near the middle. */
  aim() {
    const [x, y, width, height] = this.frameOf(this.floor);
    for (const [name, value] of Object.entries({ x, y, width, height })) {
      this.clip.setAttribute(name, String(value));
    }
    const scale = (this.isClose ? CLOSE_CELL : this.fittingCell) / CELL;
    const radius = Math.max(this.round.maze.scenery.playerRadius, SMALLEST_PLAYER / scale);
    this.player.setAttribute("r", String(radius));
    const { clientWidth, clientHeight } = this.element;
    const { vertex } = this.round.state;
    const [playerX, playerY] = this.center(vertex);
    const [playerLeft] = this.frameOf(this.floorOf(vertex));
    this.middle = [
      follow(this.middle[0], playerX - playerLeft, width, clientWidth / scale),
      follow(this.middle[1], playerY - y, height, clientHeight / scale),
    ];
    const left = clientWidth / 2 - (x + this.middle[0]) * scale;
    const top = clientHeight / 2 - (y + this.middle[1]) * scale;
    const view = `${this.floor} ${scale}`;
    this.camera.classList.toggle("panning", this.isClose && view === this.view);
    this.view = view;
    this.camera.style.transform = `${translation([left, top])} scale(${scale})`;
  }

  /**
   * The point of the maze that lies under a pointer.
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const toMaze = this.camera.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMaze);
    return [x, y];
  }

  /**
   * The way from one cell's middle to the next one's. A link breaks it between the inner points.
   * @param {number} a
   * @param {number} b
   * @returns {Point[]}
   */
  leg(a, b) {
    return [this.center(a), this.doorway(a, b), this.doorway(b, a), this.center(b)];
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {Point}
   */
  doorway(from, to) {
    const [x, y] = this.center(from);
    const exit = this.round.rules.passages[from].find((each) => each.to === to);
    return exit ? [x + exit.direction[0] * exit.reach, y + exit.direction[1] * exit.reach] : [x, y];
  }

  /** @param {number[]} route */
  outlineOf(route) {
    const legs = route.slice(1).map((to, place) => this.leg(route[place], to));
    return legs.map(([a, out, into, b]) => `M${a}L${out}M${into}L${b}`).join("");
  }

  /** Where exits are slanted, a dot marks each. */
  cuesOutline() {
    const { maze, exits, state, isWon } = this.round;
    const marked = maze.hasDiagonals && !isWon ? exits.filter((exit) => !isPaired(exit)) : [];
    return marked.map(({ to }) => `M${this.doorway(state.vertex, to)}l0 0`).join("");
  }

  /**
   * @param {SVGElement} figure
   * @param {number[]} route
   */
  glide(figure, route) {
    const moves = route.length - 1;
    const keyframes = route.slice(1).flatMap((to, done) => {
      const shares = [0, 0.5, 0.5, 1];
      return this.leg(route[done], to).map((point, place) => ({
        transform: translation(point),
        offset: (done + shares[place]) / moves,
      }));
    });
    animate(figure, keyframes, Math.min(LONGEST_GLIDE, GLIDE * moves));
  }

  /**
   * Let the player knock against a wall.
   * @param {Point} direction
   */
  bump([dx, dy]) {
    const [x, y] = this.center(this.round.state.vertex);
    const depth = BUMP / Math.hypot(dx, dy);
    const transform = translation([x + dx * depth, y + dy * depth]);
    animate(this.player, [{ transform, offset: 0.5 }], GLIDE);
  }
}

/** @param {Path[]} paths */
export function layer(paths) {
  return svg("g", {}, paths.map(pathElement));
}

/** @param {number[]} strides the x and y from each point to the next */
function summed(strides) {
  /** @type {Point[]} */
  const points = [];
  for (let place = 0; place < strides.length; place += 2) {
    const [x, y] = points.at(-1) ?? [0, 0];
    points.push([x + strides[place], y + strides[place + 1]]);
  }
  return points;
}

/** @param {Point} point */
function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * @param {SVGElement} figure
 * @param {Keyframe[]} keyframes
 * @param {number} duration
 */
function animate(figure, keyframes, duration) {
  for (const animation of figure.getAnimations()) {
    animation.cancel();
  }
  if (keyframes.length > 0 && !prefersStillness.matches) {
    figure.animate(keyframes, { duration, easing: "ease-out" });
  }
}

/**
 * Along one axis of a floor, where the middle of the view goes.
 * @param {number} middle
 * @param {number} player
 * @param {number} length of the floor
 * @param {number} inView
 */
function follow(middle, player, length, inView) {
  if (inView >= length) {
    return length / 2;
  }
  const near = clamp(middle, player - inView * FREE_SHARE, player + inView * FREE_SHARE);
  return clamp(near, inView / 2, length - inView / 2);
}
