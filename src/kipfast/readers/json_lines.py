"""JSON Lines, one object to a document, and a JSON array of such objects."""

import json
from collections.abc import Iterator
from itertools import chain, islice

import orjson

from kipfast.document import Document
from kipfast.readers.columns import Columns, recogniser
from kipfast.readers.options import Options
from kipfast.readers.source import MAX_LOADED_SIZE, Source

_LOOK_AHEAD = (
    100  # writers such as Spark leave out null fields, so one object may not show them all
)
MAX_KEYS = 1000


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    records = _objects(source)
    first = list(islice(records, _LOOK_AHEAD))
    if not first:
        return
    recognise = recogniser(options)
    keys = dict.fromkeys(chain.from_iterable(first))
    names = list(keys)
    columns = Columns(names, source, options)
    for number, record in enumerate(chain(first, records), 1):
        if not record.keys() <= keys.keys():
            new = [key for key in record if key not in keys]
            keys.update(dict.fromkeys(new))
            if len(keys) > MAX_KEYS:
                raise source.error(
                    f"over the limit of {MAX_KEYS} different keys; write one object for each "
                    "document, with its id as a value",
                    f"record {number}",
                )
            if any(map(recognise, new)):
                names = list(keys)
                columns = Columns(names, source, options)
        try:
            yield columns.document(list(map(record.get, names)), number)
        except RecursionError:
            raise source.error("values are nested too deeply", f"record {number}") from None


def _objects(source: Source) -> Iterator[dict[str, object]]:
    start = source.preview.lstrip()
    if start.startswith("[") or start.partition("\n")[0].rstrip() == "{":
        whole = _parse(source, source.whole_text(MAX_LOADED_SIZE), 1)
        for number, value in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield _checked(source, value, f"item {number}")
        return
    for number, line in enumerate(source.lines(), 1):
        if line and not line.isspace():
            value = _parse(source, line, number)
            yield value if type(value) is dict else _checked(source, value, f"line {number}")


def _checked(source: Source, value: object, place: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise source.error('expected an object such as {"id": "1", "text": "..."}', place)
    return value


def _parse(source: Source, text: str, first_line: int) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        pass
    # Python's own writer emits NaN and lone surrogates, which only its own parser accepts.
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise source.error(f"cut off or not JSON ({error.msg}); mend the line", place) from None
    except (RecursionError, ValueError):
        raise source.error(
            "values are nested too deeply, or a number is too long", f"line {first_line}"
        ) from None
