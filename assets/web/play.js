// The page on which a maze is played: it ties the round, the picture and the controls together.

import { Arrows } from "./arrows.js";
import { Board } from "./board.js";
import { byId, dataIn, keyName, loadFonts, onPress, write } from "./page.js";
import {
  makeFloorButtons,
  noticeOf,
  showCard,
  showFloors,
  showScore,
  spokenPosition,
} from "./panels.js";
import { Pointer } from "./pointer.js";
import { Round } from "./round.js";
import { isPaired } from "./rules.js";

/** @import { MazeData, PlayData, Point } from "./data.d.ts" */

/** @type {PlayData} */
const { name, hasTitle, mazes } = dataIn("data");
const hasSizes = mazes.length > 1;
const slider = /** @type {HTMLInputElement} */ (byId("size"));
const wallsButton = byId("walls");

let round = new Round(mazes[0]);
let board = new Board(round);
let allWallsStand = false;
let sliderTakesArrows = false; // only for someone who came to it by the keyboard

/** @param {MazeData} maze */
function begin(maze) {
  round = new Round(maze);
  board = new Board(round);
  makeFloorButtons(board, lookAt);
  slider.value = String(maze.side);
  slider.setAttribute("aria-valuetext", maze.label);
  write(byId("label"), maze.label);
  write(byId("code"), maze.code);
  const hasPairs = round.rules.passages.some((exits) => exits.some(isPaired));
  byId("stairs").hidden = !hasPairs;
  byId("stairs-hint").hidden = !hasPairs;
  byId("diagonal-hint").hidden = !maze.hasDiagonals;
  showPlayer();
}

function showPlayer() {
  lookAt(board.floorOf(round.state.vertex));
}

/** @param {number} floor */
function lookAt(floor) {
  board.floor = floor;
  show();
}

function show() {
  document.title = `${name} · ${round.maze.size}${round.isWon ? " · Solved" : ""}`;
  document.body.classList.toggle("standing", allWallsStand);
  wallsButton.setAttribute("aria-pressed", String(allWallsStand));
  byId("solve").setAttribute("aria-pressed", String(round.solution !== null));
  const { pairedExit } = round;
  byId("stairs").classList.toggle("strong", pairedExit !== null);
  write(byId("stairs"), pairedExit?.kind === "portal" ? "Portal" : "Stairs");
  write(byId("notice"), allWallsStand ? "All walls stand. Switch back to play." : noticeOf(round));
  write(byId("position"), spokenPosition(board));
  showScore(round);
  showFloors(board);
  byId("zoom").hidden = !board.canZoom;
  board.draw();
  byId("zoom").setAttribute("aria-pressed", String(board.isClose));
  showCard(board, onward().label);
}

/** What the card's button and Enter do once the round is over. */
function onward() {
  if (round.isCaught) {
    return { label: "Take the move back", action: undo };
  }
  const next = mazeOfSide(round.maze.side + 1);
  if (next) {
    return { label: `Next: ${next.label}`, action: () => begin(next) };
  }
  return { label: "Play again", action: restart };
}

/**
 * Make these moves, as far as the rules allow.
 * @param {number[]} route
 */
function walk(route) {
  const walked = [round.state.vertex];
  const chased = [round.state.chaser];
  for (const to of route) {
    const { chaser } = round.state;
    if (allWallsStand || !round.move(to)) {
      break;
    }
    walked.push(to);
    chased.push(...round.rules.chase(chaser, to, round.state.keys).slice(1));
  }
  if (walked.length > 1) {
    showPlayer();
    board.glide(board.player, walked);
    board.glide(board.chaser, chased);
  }
}

/** @param {Point} direction */
function go(direction) {
  const to = round.rules.toward(round.state, direction);
  if (to === null || allWallsStand) {
    showPlayer();
    board.bump(direction);
  } else {
    walk([to]);
  }
}

function takeStairs() {
  walk(round.pairedExit ? [round.pairedExit.to] : []);
}

function undo() {
  round.undo();
  board.glide(board.player, []);
  board.glide(board.chaser, []);
  showPlayer();
}

function restart() {
  begin(round.maze);
}

function toggleSolution() {
  round.toggleSolution();
  show();
}

function toggleWalls() {
  allWallsStand = hasSizes && !allWallsStand;
  show();
}

function toggleZoom() {
  board.isZoomSwitched = !board.isZoomSwitched;
  show();
}

/** @param {number} side */
function mazeOfSide(side) {
  return mazes.find((maze) => maze.side === side);
}

/** @param {number} side */
function resize(side) {
  const maze = mazeOfSide(side);
  if (maze && maze !== round.maze) {
    begin(maze);
  }
}

function larger() {
  resize(round.maze.side + 1);
}

function smaller() {
  resize(round.maze.side - 1);
}

function enter() {
  if (round.isWon || round.isCaught) {
    onward().action();
  } else {
    takeStairs();
  }
}

const COMMANDS = new Map([
  ["enter", enter],
  [" ", takeStairs],
  ["u", undo],
  ["z", undo],
  ["ctrl+z", undo],
  ["backspace", undo],
  ["r", restart],
  ["v", toggleSolution],
  ["f", toggleZoom],
  ["c", toggleWalls],
  ["+", larger],
  ["=", larger],
  ["-", smaller],
]);
const REPEATING = new Set([undo, larger, smaller]);

const arrows = new Arrows({
  hasDiagonals: () => round.maze.hasDiagonals,
  canGo: (direction) => round.rules.toward(round.state, direction) !== null,
  go,
});

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = keyName(event);
  if (!key || (event.target === slider && sliderTakesArrows && key.startsWith("arrow"))) {
    return;
  }
  const command = COMMANDS.get(key);
  if (command && (!event.repeat || REPEATING.has(command))) {
    arrows.decide();
    command();
  }
  if (command || arrows.press(event, key)) {
    event.preventDefault();
  }
}

function setUpSlider() {
  const sides = mazes.map((maze) => maze.side);
  slider.min = String(Math.min(...sides));
  slider.max = String(Math.max(...sides));
  let isKeyDown = false;
  slider.addEventListener("focus", () => {
    sliderTakesArrows = true;
  });
  slider.addEventListener("pointerup", () => {
    sliderTakesArrows = false;
  });
  for (const type of ["keydown", "keyup"]) {
    slider.addEventListener(type, () => {
      isKeyDown = type === "keydown";
    });
  }
  slider.addEventListener("input", () => {
    sliderTakesArrows = isKeyDown;
    resize(slider.valueAsNumber);
  });
}

function setUpButtons() {
  const actions = {
    undo,
    restart,
    larger,
    smaller,
    solve: toggleSolution,
    stairs: takeStairs,
    walls: toggleWalls,
    zoom: toggleZoom,
    onward: enter,
  };
  for (const [id, action] of Object.entries(actions)) {
    onPress(byId(id), board.element, action);
  }
}

loadFonts();
write(byId("name"), name);
byId("name").classList.toggle("unseen", !hasTitle);
setUpSlider();
setUpButtons();
if (!hasSizes) {
  for (const control of document.querySelectorAll(".with-sizes")) {
    control.remove();
  }
}
new Pointer({ board: () => board, walk, go, takeStairs });
addEventListener("keydown", onKey);
begin(mazes[0]);
new ResizeObserver(() => requestAnimationFrame(show)).observe(board.element);
