"""`kipfast phrases`."""

import click

from kipfast.cli import options
from kipfast.cli.inputs import documents, refuse_overwriting
from kipfast.cli.options import Arguments, OptionGroup
from kipfast.cli.output import fields_option, format_option, output_option, prepared
from kipfast.writers.fields import RECORD_FIELDS, document_fields
from kipfast.writers.output import STDOUT, is_terminal, write

_length_options = OptionGroup(
    "lengths",
    min_words={"type": int, "metavar": "N", "help": "Fewest words in a phrase (2)."},
    max_words={"type": int, "metavar": "N", "help": "Most words in a phrase (8)."},
)


@click.command("phrases", short_help="List each document's noun phrases, with counts.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.INPUT_PATH)
@output_option
@format_option
@fields_option((*RECORD_FIELDS, "spans"))
@_length_options()
@options.reader_options()
def command(
    files: tuple[str, ...],
    output: str,
    format: str | None,
    fields: tuple[str, ...],
    lengths: Arguments,
    reader_args: Arguments,
) -> None:
    """List the noun phrases of each document in FILE: a file, a folder, or - for standard input."""
    from kipfast.writers.document_rows import NounPhraseRows

    refuse_overwriting(None if output == STDOUT else output, files)
    wanted, format = prepared(fields, output, format)
    shows_progress, read = not is_terminal(output), document_fields(wanted)
    with documents(files, show_progress=shows_progress, fields=read, **reader_args) as stream:
        write(NounPhraseRows(stream, lengths, wanted), output, format)
