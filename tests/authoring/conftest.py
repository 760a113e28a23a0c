import pytest

from placecheck.cli import main


@pytest.fixture
def cli(pytester, capsys, monkeypatch):
    """The command line, in an empty folder and in this process."""
    monkeypatch.setenv("COLUMNS", "200")

    def cli(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(each) for each in arguments], prog_name="placecheck")
        out, err = capsys.readouterr()
        return pytest.RunResult(stop.value.code, out.splitlines(), err.splitlines(), 0)

    return cli
