"""The `footpad` command: a thin module for each job. Heavy imports wait until a job needs them."""

import io
import sys

import typer

from sim.cli.advise import advise
from sim.cli.check import check
from sim.cli.compare import compare
from sim.cli.generate import generate
from sim.cli.new import new
from sim.cli.odds import odds
from sim.cli.play import play
from sim.cli.replay import replay
from sim.cli.routes import routes
from sim.cli.run import run
from sim.cli.terminal import BAD_INPUT, INTERRUPTED, note
from sim.errors import FootpadError

app = typer.Typer(
    help="Stealth encounters for tabletop games: how often the party gets in and out, and why."
    "\n\nExample: footpad run first",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run)
app.command()(replay)
app.command()(check)
app.command()(new)
app.command()(compare)
app.command()(advise)
app.command()(routes)
app.command()(generate)
app.command()(play)
app.add_typer(odds, name="odds")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every console can show every name
    try:
        try:
            app(prog_name="footpad")
        finally:
            sys.stdout.flush()
    except FootpadError as error:
        note(str(error))
        sys.exit(BAD_INPUT)
    except OSError as error:  # a full disk under redirected output, most likely
        note(f"{error.filename or 'The output'}: {error.strerror or error}.")
        sys.stdout = io.StringIO()  # or Python would try to write the rest again as it exits
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
