// One go at a maze: the moves so far, and the solution if it was asked for.

import { isPaired, Rules } from "./rules.js";

/** @import { MazeData } from "./data.d.ts" */

export class Round {
  /** @param {MazeData} maze */
  constructor(maze) {
    this.maze = maze;
    this.rules = new Rules(maze.rules);
    this.states = [this.rules.first];
    /** @type {ReturnType<Rules["bestRoute"]> | null} */
    this.solution = maze.shown.length > 0 ? maze.shown : null;
    this.wasHelped = this.solution !== null;
  }

  get state() {
    return this.states[this.moves];
  }

  get moves() {
    return this.states.length - 1;
  }

  get isWon() {
    return this.rules.isWon(this.state);
  }

  get isCaught() {
    return this.rules.isCaught(this.state);
  }

  get exits() {
    return this.rules.exits(this.state.vertex, this.state.keys);
  }

  /** Of the stairs and portals here, the one after that just come by, so that each has a turn. */
  get pairedExit() {
    const exits = this.exits.filter(isPaired);
    const cameFrom = this.states[this.moves - 1]?.vertex;
    const place = exits.findIndex(({ to }) => to === cameFrom);
    return exits.length > 0 ? exits[(place + 1) % exits.length] : null;
  }

  /** The vertices from the start to the player, less any loops. */
  get trail() {
    const lastVisits = new Map(this.states.map(({ vertex }, moves) => [vertex, moves]));
    const trail = [];
    let moves = 0;
    while (moves <= this.moves) {
      const { vertex } = this.states[moves];
      trail.push(vertex);
      moves = (lastVisits.get(vertex) ?? moves) + 1;
    }
    return trail;
  }

  get stars() {
    if (this.wasHelped || this.moves > this.maze.twoStars) {
      return 1;
    }
    return this.moves === this.maze.par ? 3 : 2;
  }

  /**
   * False if that is no legal move.
   * @param {number} to
   */
  move(to) {
    const next = this.rules.move(this.state, to);
    if (!next) {
      return false;
    }
    this.states.push(next);
    if (Array.isArray(this.solution) && this.solution[1] === to) {
      this.solution = this.solution.slice(1);
    } else {
      this.solution &&= this.solve();
    }
    return true;
  }

  /** As in the window, a win cannot be taken back. */
  undo() {
    if (this.moves > 0 && !this.isWon) {
      this.states.pop();
      this.solution &&= this.solve();
    }
  }

  toggleSolution() {
    this.wasHelped ||= !this.isWon;
    this.solution = this.solution ? null : this.solve();
  }

  solve() {
    const { best } = this.maze;
    const isOnBest = this.states.every(({ vertex }, moves) => vertex === best[moves]);
    return isOnBest ? best.slice(this.moves) : this.rules.bestRoute(this.state);
  }

  /**
   * The vertices of the fewest moves to a cell; none if it takes more than these.
   * @param {number} target
   * @param {number} mostMoves
   */
  routeTo(target, mostMoves) {
    const routes = new Map([[this.state.vertex, /** @type {number[]} */ ([])]]);
    for (const [vertex, route] of routes) {
      if (vertex === target) {
        return route;
      }
      for (const { to } of this.rules.exits(vertex, this.state.keys)) {
        if (route.length < mostMoves && !routes.has(to)) {
          routes.set(to, [...route, to]);
        }
      }
    }
    return [];
  }
}
