"""What `extract`, `phrases` and `corpus` share: where results go, and with which fields."""

from collections.abc import Collection, Sequence

import click

from kipfast.cli.options import Decorator
from kipfast.writers.fields import checked_fields
from kipfast.writers.output import FORMATS, STDOUT, format_for

output_option = click.option(
    "-o",
    "--output",
    default=STDOUT,
    metavar="FILE",
    help="A .jsonl, .csv, .tsv, .xlsx or .parquet file. Without it: a table on a terminal, and JSON"
    " Lines into a pipe.",
)
format_option = click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The output's format, whatever its name.",
)


def fields_option(known: Sequence[str]) -> Decorator:
    def parse(_context: click.Context, _option: click.Parameter, values: Sequence[str]) -> object:
        names = " ".join(values).lower().replace("-", "_").replace(",", " ").split()
        return checked_fields(known if "all" in names else names, known)

    return click.option(
        "--fields",
        metavar="NAME,...",
        multiple=True,
        callback=parse,
        help=f"Add any of {', '.join(known)}; or all.",
    )


def prepared(
    fields: Collection[str], output: str, format: str | None
) -> tuple[Collection[str], str]:
    """The fields and the format to write. A table shows titles, and names its concepts."""
    format = format_for(output, format)
    return ("title", "concept_name", *fields) if format == "table" else fields, format
