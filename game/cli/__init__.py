"""The command line: one module for each command."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from game.basics.errors import MazeError
from game.cli import booklet, export, info, learn, play, solve
from game.cli.terminal import progress_bar, tell

_COMMANDS = {
    "play": play,
    "learn": learn,
    "solve": solve,
    "info": info,
    "export": export,
    "print": booklet,
}
_EXAMPLES = """\
examples:
  maze                                 play; + and - change the size
  maze --shape hex --keys 2            play another kind (see maze play --help)
  maze 12x8-kruskal-48213              play the maze of a code, or of a file
  maze learn --compare prim            watch Kruskal and Prim side by side
  maze print -o book.pdf --count 20    print a booklet with answers

exit status: 0 done, 1 no route, 2 bad input or no display"""


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, like any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise MazeError(f"{message}; see {self.prog} --help")


class _Version(argparse.Action):
    """--version"""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # too slow for every start

        print("spanning-maze", version("spanning-maze"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="maze",
        description="Play a maze, watch its spanning tree grow, solve it or print it.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.ABOUT
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run, commands=tuple(_COMMANDS))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `maze` command, with any algorithms you have registered, and return its status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        words.insert(0, "play")
    try:
        options = _parser().parse_args(words)
        with progress_bar():
            status: int = options.run(options)
        sys.stdout.flush()
    except MazeError as error:
        tell(str(error))
        return 2
    except MemoryError:
        tell("there is not enough memory for this maze; choose a smaller size")
        return 2
    except KeyboardInterrupt:
        tell("stopped")
        return 130
    except OSError as error:
        # Python would try the same write again as it exits.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as head, has had enough
            return 0
        tell(f"{error.strerror or error}; check the disk and the file names")
        return 2
    return status
