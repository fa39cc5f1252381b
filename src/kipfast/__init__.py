"""kipfast: the KIP keyphrase extractor. Each name is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._core.results import Keyphrase as Keyphrase
    from .arrow import extract_column as extract_column
    from .building import build_glossary as build_glossary
    from .document import Document as Document
    from .errors import GlossaryError as GlossaryError
    from .errors import KipfastError as KipfastError
    from .errors import ProfileError as ProfileError
    from .errors import ReadError as ReadError
    from .evaluation import evaluate as evaluate
    from .extractor import Extractor as Extractor
    from .extractor import extract as extract
    from .glossary import Glossary as Glossary
    from .highlighting import highlight as highlight
    from .language.english import normal_form as normal_form
    from .language.english import tag as tag
    from .phrases import NounPhrase as NounPhrase
    from .phrases import noun_phrases as noun_phrases
    from .profiles.profile import Profile as Profile
    from .readers import read as read
    from .scoring.explanation import Explanation as Explanation
    from .terms import Entry as Entry
    from .training import train as train

__version__ = "0.1.0"

_HOMES = {
    "Document": "document",
    "Entry": "terms",
    "Explanation": "scoring.explanation",
    "Extractor": "extractor",
    "Glossary": "glossary",
    "GlossaryError": "errors",
    "Keyphrase": "_core.results",
    "KipfastError": "errors",
    "NounPhrase": "phrases",
    "Profile": "profiles.profile",
    "ProfileError": "errors",
    "ReadError": "errors",
    "build_glossary": "building",
    "evaluate": "evaluation",
    "extract": "extractor",
    "highlight": "highlighting",
    "extract_column": "arrow",
    "normal_form": "language.english",
    "noun_phrases": "phrases",
    "read": "readers",
    "tag": "language.english",
    "train": "training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kipfast' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
