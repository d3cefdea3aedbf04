// A finger or the mouse in the maze: a swipe is one move, and a tap or a drag leads the player.

import { CELL } from "./board.js";
import { byId } from "./page.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./data.d.ts" */

const SWIPE = 14; // pixels; a shorter stroke is a tap
const GRIP = 14; // pixels around the player where a drag begins, however small the cells
const LEAD = 6; // the most moves round a corner: the pointer leads, but does not solve
const LEAD_BY_DRAG = 2; // too few for a finger that slips over a wall to go round it
const LEAD_STRAIGHT = 40;
const CELL_RADIUS = 0.71 * CELL; // no point of a cell is further from its middle

/**
 * @typedef {object} Led
 * @property {() => Board} board
 * @property {(route: number[]) => void} walk
 * @property {(direction: Point) => void} go
 * @property {() => void} takeStairs
 */

export class Pointer {
  /** @param {Led} led */
  constructor(led) {
    this.led = led;
    /** @type {{first: PointerEvent, isOnPlayer: boolean, hasMoved: boolean} | null} */
    this.stroke = null;
    const element = byId("board");
    element.addEventListener("pointerdown", (event) => this.begin(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.end(event));
    element.addEventListener("pointercancel", () => {
      this.stroke = null;
    });
    element.addEventListener("click", () => element.focus({ preventScroll: true }));
    if (window !== window.top) {
      waitForFocus();
    }
  }

  /** @param {PointerEvent} event */
  begin(event) {
    this.stroke = null;
    if (!event.isPrimary || event.button !== 0 || document.body.classList.contains("waiting")) {
      return;
    }
    const board = this.led.board();
    const [x, y] = board.center(board.round.state.vertex);
    const player = new DOMPoint(x, y).matrixTransform(board.camera.getScreenCTM() ?? undefined);
    const isNear = distance([player.x, player.y], [event.clientX, event.clientY]) < GRIP;
    const isOnPlayer = isNear || cellAt(board, board.pointAt(event)) === board.round.state.vertex;
    this.stroke = { first: event, isOnPlayer, hasMoved: false };
    board.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { stroke } = this;
    if (!stroke?.isOnPlayer || !event.isPrimary || isTap(stroke.first, event)) {
      return;
    }
    const board = this.led.board();
    const point = board.pointAt(event);
    const target = cellAt(board, point);
    if (target === null || linkAt(board, point)?.kind === "tunnel") {
      return; // over a bridge, the drag goes on until it is across
    }
    const route = routeToCell(board, target, LEAD_BY_DRAG);
    if (route.length > 0) {
      stroke.hasMoved = true;
      this.led.walk(route);
    }
    if (leaps(board, route)) {
      this.stroke = null; // or the next twitch would lead straight back
    }
  }

  /** @param {PointerEvent} event */
  end(event) {
    const { stroke } = this;
    this.stroke = null;
    if (!stroke) {
      return;
    }
    const board = this.led.board();
    const point = board.pointAt(event);
    const link = linkAt(board, point);
    if (stroke.hasMoved) {
      this.led.walk(link?.kind === "wrap" ? [link.to] : []);
    } else if (!isTap(stroke.first, event)) {
      this.led.go(swipeDirection(stroke.first, event, board.round.maze.hasDiagonals));
    } else if (stroke.isOnPlayer && board.round.pairedExit) {
      this.led.takeStairs();
    } else {
      this.led.walk(link ? [link.to] : routeToCell(board, cellAt(board, point), LEAD));
    }
  }
}

/** In a frame, touches scroll the outer page until a tap has given this one the focus. */
function waitForFocus() {
  const { classList } = document.body;
  classList.toggle("waiting", !document.hasFocus());
  for (const type of ["focus", "click"]) {
    addEventListener(type, () => classList.remove("waiting"));
  }
  addEventListener("blur", () => classList.add("waiting"));
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {PointerEvent} first @param {PointerEvent} last */
function isTap(first, last) {
  return distance([first.clientX, first.clientY], [last.clientX, last.clientY]) < SWIPE;
}

/**
 * @param {PointerEvent} first
 * @param {PointerEvent} last
 * @param {boolean} hasDiagonals
 * @returns {Point}
 */
function swipeDirection(first, last, hasDiagonals) {
  const dx = last.clientX - first.clientX;
  const dy = last.clientY - first.clientY;
  if (hasDiagonals) {
    return [dx, dy];
  }
  return Math.abs(dx) > Math.abs(dy) ? [dx, 0] : [0, dy];
}

/**
 * The vertex of the cell at a point of the floor in view; null if there is none.
 * @param {Board} board
 * @param {Point} point
 */
function cellAt(board, point) {
  let nearest = null;
  let least = CELL_RADIUS;
  for (const vertex of board.round.rules.passages.keys()) {
    const gap = distance(board.center(vertex), point);
    if (gap < least && board.floorOf(vertex) === board.floor) {
      nearest = vertex;
      least = gap;
    }
  }
  return nearest;
}

/**
 * The tunnel or wrap-around from the player's cell whose bridge or gap lies at the point.
 * @param {Board} board
 * @param {Point} point
 */
function linkAt(board, [x, y]) {
  const [playerX, playerY] = board.center(board.round.state.vertex);
  return board.round.exits.find(({ kind, direction: [dx, dy] }) => {
    const miss = Math.max(Math.abs(playerX + dx * CELL - x), Math.abs(playerY + dy * CELL - y));
    return (kind === "tunnel" || kind === "wrap") && miss <= CELL / 2;
  });
}

/**
 * The moves to a cell that is near, or that lies straight ahead; else none.
 * @param {Board} board
 * @param {number | null} target
 * @param {number} mostMoves round a corner
 */
function routeToCell(board, target, mostMoves) {
  if (target === null) {
    return [];
  }
  const route = board.round.routeTo(target, LEAD_STRAIGHT);
  const [here, ...ahead] = [board.round.state.vertex, ...route].map((at) => board.center(at));
  const isStraight = [0, 1].some((axis) => ahead.every((point) => point[axis] === here[axis]));
  return isStraight || route.length <= mostMoves ? route : [];
}

/**
 * Whether the route just walked went through stairs, a portal or a wrap-around.
 * @param {Board} board
 * @param {number[]} route
 */
function leaps({ round }, route) {
  const walked = round.states.slice(-route.length - 1).map(({ vertex }) => vertex);
  return walked.slice(1).some((to, place) => {
    const exit = round.rules.passages[walked[place]].find((each) => each.to === to);
    return exit?.kind !== "passage" && exit?.kind !== "tunnel";
  });
}
