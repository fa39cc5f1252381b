"""`kipfast extract`."""

import os
from collections.abc import Collection

import click

from kipfast.cli import options
from kipfast.cli.inputs import on_workers
from kipfast.cli.options import Arguments
from kipfast.cli.output import fields_option, format_option, output_option, prepared
from kipfast.writers.fields import FIELDS, PHRASE_COLUMNS, document_fields
from kipfast.writers.output import STDOUT, is_terminal, write, write_text

_RIS = "ris"


def _is_ris(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(f".{_RIS}")


def _format(
    files: tuple[str, ...], fields: Collection[str], output: str, format: str | None, keeps: bool
) -> tuple[Collection[str], str]:
    if format is None and _is_ris(files[0] if keeps and output == STDOUT else output):
        if not keeps:
            raise ValueError("RIS is written only from RIS, with --keep-columns")
        return fields, _RIS
    if keeps and format == "table":
        raise ValueError("--keep-columns writes CSV, TSV, Excel, Parquet, JSON Lines or RIS")
    return prepared(fields, output, format or ("jsonl" if keeps and output == STDOUT else None))


def _scratch_for(output: str) -> str | None:
    """Beside the output, since the usual temporary folder may be small, or in memory."""
    folder = os.path.dirname(os.path.realpath(output))
    is_file = output != STDOUT and (os.path.isfile(output) or not os.path.exists(output))
    return folder if is_file and os.access(folder, os.W_OK) else None


@click.command("extract", short_help="Find each document's keyphrases.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.INPUT_PATH)
@output_option
@format_option
@fields_option((*FIELDS, *PHRASE_COLUMNS[1:]))
@click.option(
    "--keep-columns",
    is_flag=True,
    help="Write the input's own rows, each with its keyphrases beside it; or its RIS, to NAME.ris.",
)
@options.selection_options()
@options.extractor_options()
@options.reader_options()
@options.workers_option
def command(
    files: tuple[str, ...],
    output: str,
    format: str | None,
    fields: tuple[str, ...],
    keep_columns: bool,
    selection_args: Arguments,
    extractor_args: Arguments,
    reader_args: Arguments,
    workers: int | None,
) -> None:
    """Find the keyphrases of each document in FILE: a file, a folder, or - for standard input."""
    from kipfast.extractor import Extractor
    from kipfast.writers.document_rows import KeyphraseRows
    from kipfast.writers.lists import Finder

    wanted, format = _format(files, fields, output, format, keep_columns)
    finder = Finder(Extractor(**extractor_args), selection_args, wanted)
    reader_args |= {"fields": document_fields(wanted), "show_progress": not is_terminal(output)}
    written = None if output == STDOUT else output
    with on_workers(files, workers, keeps=keep_columns, output=written, **reader_args) as apply:
        if format == _RIS:
            from kipfast.writers.ris import ris_blocks

            write_text(ris_blocks(apply, finder), output)
        elif keep_columns:
            from tempfile import TemporaryFile

            from kipfast.writers.kept_rows import KeptRows

            with TemporaryFile(dir=_scratch_for(output)) as spool:
                write(KeptRows(apply, finder, spool), output, format)
        else:
            write(KeyphraseRows(apply, finder), output, format)
