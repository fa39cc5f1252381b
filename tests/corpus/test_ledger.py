import json

from hypothesis import given, settings
from hypothesis import strategies as st

from kipfast.corpus.ledger import Changes, Recorder, outdated

CHANGE = st.tuples(st.sampled_from([1, 2, 3, 2**40]), st.integers(1, 3), st.booleans())


@settings(max_examples=400)
@given(st.lists(st.lists(CHANGE, max_size=8), max_size=6))
def test_the_ledger_equals_replaying_every_change(files):
    live, recorded, rows = {}, [], []
    for index, changes in enumerate(files):
        recorder, row = Recorder(), 0
        for pmid, version, cited in changes:
            if cited:
                recorder.cite(pmid, version)
                live[pmid, version] = index, row
                rows.append((index, row, pmid, version))
                row += 1
            else:
                recorder.delete(pmid, version)
                live.pop((pmid, version), None)
        recorded.append(Changes.from_json(json.loads(json.dumps(recorder.changes().to_json()))))
    highest = {pmid: live[pmid, version] for pmid, version in sorted(live)}

    lost = outdated(recorded)
    kept = [
        (index, row)
        for index, row, pmid, version in rows
        if row not in recorded[index].overruled and pmid not in lost[index].get(version, ())
    ]
    assert kept == sorted(highest.values())
