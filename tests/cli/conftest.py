import pytest

from game import main


@pytest.fixture
def maze(capsys):
    """Runs a line of arguments, and gives the exit status, standard output and standard error."""

    def run(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return run
