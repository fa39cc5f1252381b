"""A profile and its base, compiled into one glossary."""

from kipfast.glossary import Glossary
from kipfast.glossary.claims import Claim, Standing
from kipfast.glossary.compiler import Compiler
from kipfast.glossary.decompiler import entries_of
from kipfast.language.english import normalise
from kipfast.profiles.overlay import Overlay
from kipfast.profiles.records import ProfilePhrase
from kipfast.scoring.model import Model


def _claim(phrase: ProfilePhrase) -> Claim:
    """By its stored key, and flagged as the overlay flags it."""
    return Claim(
        standing=Standing.KEYWORD,
        is_derived=False,
        is_synonym=False,
        in_capitals=normalise(phrase.text)[1],
        is_inflected=False,
        source=phrase.state,
        concept="",
        text=phrase.text,
    )


def merged(overlay: Overlay) -> Glossary:
    base = overlay.base
    compiler = Compiler().add(entries_of(base))
    for key, phrase in overlay.phrases.flat().items():
        known, own = compiler.claims.get(key), _claim(phrase)
        if phrase.state == "refused":
            compiler.claims.pop(key, None)
        elif known is None:
            compiler.claims[key] = own
        elif not known.concept and known.in_capitals and not own.in_capitals:
            compiler.claims[key] = known._replace(in_capitals=False, text=own.text)
    model: str | Model = base.model_name or base.model
    if changed := overlay.counts():
        totals = base.model.totals()
        totals.put(changed.items())
        model = Model.build(totals, base.model.rankers, base.model.papers)
    return Glossary.assemble(*compiler.compile(base.indexing), base.x, base.y, model)
