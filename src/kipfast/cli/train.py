"""`kipfast train`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from kipfast.account import Account
from kipfast.cli import glossary_options, options
from kipfast.cli.errors import tell
from kipfast.cli.inputs import documents, total_size
from kipfast.cli.options import Arguments

if TYPE_CHECKING:
    from kipfast.document import Document

_AFRESH = "none"


@click.command("train", short_help="Fit a glossary and its ranker to papers with keywords.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.INPUT_PATH)
@glossary_options.output_option
@click.option(
    "-p",
    "--phrases",
    "-g",
    "--glossary",
    "sources",
    multiple=True,
    metavar="SOURCE",
    help="Phrases to include: a bundled glossary or any source of `glossary build`;"
    " may be repeated.",
)
@click.option(
    "--start",
    metavar="NAME|FILE",
    help="The model to add to: general, mesh, is, a glossary file's, or none, which takes"
    " thousands of papers. By default the one that suits --phrases, else general.",
)
@click.option(
    "--headings/--no-headings",
    default=True,
    help="With MeSH among the phrases, also learn senses and headings from NLM's headings (yes).",
)
@glossary_options.table_options()
@options.reader_options()
def command(
    files: tuple[str, ...],
    output: str,
    sources: tuple[str, ...],
    start: str | None,
    headings: bool,
    table_args: Arguments,
    reader_args: Arguments,
) -> None:
    """Make a glossary, with statistics and a ranker, from papers that have authors' keywords.

    With `-g mesh`, it also learns from the MeSH headings of PubMed's records.

    FILE is a file in any format that `extract` reads, a folder, or - for standard input.
    """
    from kipfast.training.building import gather_to_extend, model_of
    from kipfast.training.trainer import train

    if [*files, *sources].count("-") > 1:
        raise click.UsageError("Standard input can be read only once.")
    glossary_options.check_output(output, [*files, *sources])
    phrases = gather_to_extend(sources)
    model = None if start == _AFRESH else model_of(start) if start else phrases.model
    learns_headings = headings and phrases.has_trees
    fields = ["keyphrases", *["nlm_headings", "year"] * learns_headings]
    is_first_pass, headed = True, 0

    def papers() -> Iterator["Document"]:
        nonlocal is_first_pass, headed
        total = usable = 0
        # What later passes leave out has been counted already.
        account = None if is_first_pass else Account()
        with documents(files, fields=fields, account=account, **reader_args) as stream:
            for paper in stream:
                total += 1
                usable += bool(paper.keyphrases and paper.text)
                headed += is_first_pass and bool(paper.nlm_headings and paper.text)
                yield paper
        if is_first_pass and usable:
            tell(f"Training on the {usable:,} of {total:,} papers that have text and keywords.")
        is_first_pass = False

    is_pipe = total_size(files) is None
    settings = {"x": phrases.x, "y": phrases.y, **table_args}
    glossary = train(
        papers() if is_pipe else papers, phrases, start=model, headings=headings, **settings
    )
    if headed:
        is_new = glossary.indexing is not None and (
            phrases.indexing is None or glossary.indexing.sections != phrases.indexing.sections
        )
        outcome = "Learned from" if is_new else "The present indexer stays: too little came of"
        tell(f"{outcome} the MeSH headings of {headed:,} papers.")
    glossary_options.save(glossary, output)
