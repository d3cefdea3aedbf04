// What the page says around the maze: the score, the floors, the card and the spoken position.

import { layer } from "./board.js";
import { byId, html, onPress, svg, write } from "./page.js";
import { isPaired, NO_CHASER } from "./rules.js";

/** @import { Board } from "./board.js" */
/** @import { Round } from "./round.js" */
/** @import { Exit } from "./rules.js" */

const BEARINGS = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];
const STAR = "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.7L12 18l-6.8 4.1 1.7-7.7L1 9.1l7.8-.8z";

/** @param {number} moves */
function movesText(moves) {
  return moves === 1 ? "1 move" : `${moves} moves`;
}

/** @param {Round} round */
export function showScore({ maze, moves, state }) {
  write(byId("moves"), movesText(moves));
  write(byId("par"), maze.par === null ? "no route" : `par ${maze.par}`);
  const held = maze.scenery.keys.filter(([key]) => BigInt(key) & state.keys);
  const pictures = held.map(([, color, paths]) => {
    const attributes = { viewBox: "-40 -40 80 80", role: "img", "aria-label": `${color} key` };
    return svg("svg", attributes, [layer(paths)]);
  });
  byId("held").replaceChildren(...pictures);
}

/**
 * A button for each floor, with a small picture of it.
 * @param {Board} board
 * @param {(floor: number) => void} lookAt
 */
export function makeFloorButtons(board, lookAt) {
  const { floors } = board.round.maze;
  const buttons = floors.map((_, floor) => {
    const frame = board.frameOf(floor);
    const attributes = { viewBox: frame.join(" "), "aria-hidden": "true" };
    const filling = { ...attributes, preserveAspectRatio: "xMidYMid slice" };
    const picture = svg("svg", filling, [svg("use", { href: "#world" })]);
    const button = html("button", [picture, `Floor ${floor + 1}`]);
    onPress(button, board.element, () => lookAt(floor));
    return button;
  });
  byId("floors").replaceChildren(...(floors.length > 1 ? buttons : []));
}

/** @param {Board} board */
export function showFloors(board) {
  for (const [floor, button] of [...byId("floors").children].entries()) {
    button.setAttribute("aria-pressed", String(floor === board.floor));
  }
}

/**
 * The card at the end of a round. It keeps to the half of the maze that the player is not in.
 * @param {Board} board
 * @param {string} onward what its button says
 */
export function showCard(board, onward) {
  const { round } = board;
  const card = byId("card");
  card.hidden = !round.isWon && !round.isCaught;
  const [, y] = board.center(round.state.vertex);
  const [, top] = board.frameOf(board.floor);
  card.classList.toggle("low", y - top < board.middle[1]);
  const [title, detail] = outcomeOf(round);
  write(byId("outcome"), title);
  write(byId("detail"), detail);
  write(byId("onward"), onward);
  const stars = [1, 2, 3].map((count) => {
    const star = svg("path", { d: STAR, class: count <= round.stars ? "earned" : "" });
    return svg("svg", { viewBox: "0 0 24 24" }, [star]);
  });
  byId("stars").replaceChildren(...(round.isWon ? stars : []));
  byId("stars").setAttribute("aria-label", `${round.stars} of 3 stars`);
}

/** @param {Round} round */
function outcomeOf({ isWon, isCaught, moves, maze, wasHelped }) {
  if (!isWon) {
    return isCaught ? ["Caught", "Lure the chaser behind a wall."] : ["", ""];
  }
  const verdict = moves === maze.par ? "the shortest route" : `the shortest takes ${maze.par}`;
  const help = wasHelped ? " With help, that is one star." : "";
  return ["Solved", `${movesText(moves)}: ${verdict}.${help}`];
}

/**
 * What is worth a line under the maze; "" if nothing is.
 * @param {Round} round
 */
export function noticeOf({ solution, moves, maze, state, isCaught }) {
  if (solution === "none" && !isCaught) {
    return maze.par === null ? "No route leads to a goal." : "No route wins from here. Undo.";
  }
  if (solution === "too many states") {
    return "There are too many ways to try from here. Restart to see the solution.";
  }
  if (moves === 0 && state.chaser !== NO_CHASER) {
    return "The chaser answers a move with up to two steps at you.";
  }
  return moves === 0 && maze.rules.doors.length > 0 ? "A key opens the door with its sign." : "";
}

/**
 * The position in words, for a screen reader.
 * @param {Board} board
 */
export function spokenPosition(board) {
  const { round } = board;
  if (round.isWon || round.isCaught) {
    return outcomeOf(round).join(". ");
  }
  const sentences = [movesText(round.moves), `Exits: ${round.exits.map(exitName).join(", ")}`];
  if (round.maze.floors.length > 1) {
    sentences.push(`Floor ${board.floorOf(round.state.vertex) + 1}`);
  }
  const { solution } = round;
  const next = Array.isArray(solution) && round.exits.find(({ to }) => to === solution[1]);
  if (next) {
    sentences.push(`Best: ${exitName(next)}`);
  }
  return `${sentences.join(". ")}.`;
}

/** @param {Exit} exit */
function exitName(exit) {
  const [dx, dy] = exit.direction;
  const eighths = Math.round((Math.atan2(dy, dx) * 4) / Math.PI);
  return isPaired(exit) ? exit.kind : BEARINGS[(eighths + 8) % 8];
}
