"""A text's candidates as rows to learn from, with the features that ranking gives them."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcpy

from kipfast._core.document cimport Candidate, Document
from kipfast._core.engine cimport Engine, Workspace
from kipfast._core.features cimport (
    CATEGORY_COUNT, FEATURE_COUNT, SCREEN_FEATURES, Finalist, describe_for_screen,
)
from kipfast._core.ranker cimport Ranking, rank
from kipfast._core.statistics cimport UNIT
from kipfast._core.synonyms cimport Linkage
from kipfast._core.tokenizer cimport text_of
from kipfast._core.vocabulary cimport write_key

cdef enum:
    OTHERS_PER_ROW = 8


cdef struct ScreenRow:
    float[SCREEN_FEATURES] features
    float label
    float share             # how many candidates it stands for


cdef int rank_text(
    Ranking* ranking, Engine engine, Workspace workspace, text, bint wants_all
) except -1:
    cdef Document* document = &workspace.document
    engine.find_candidates(workspace, text_of(text))
    return rank(
        ranking, document, &engine.settings, engine.weights_for(document),
        Linkage(&workspace.vocabulary, &workspace.keys), document.candidate_count * wants_all,
    )


cdef inline void to_floats(float* floats, const int32_t* values, size_t count) noexcept:
    cdef size_t i
    for i in range(count):
        floats[i] = <float>values[i] / UNIT


def screen_rows(Engine engine not None, text, set keyword_hashes not None):
    """ScreenRows for the keywords, the finalists, and a sample of the other candidates."""
    cdef Workspace workspace = engine.borrow()
    cdef Document* document = &workspace.document
    cdef const Candidate* candidate
    cdef int32_t[SCREEN_FEATURES] values
    cdef Ranking ranking
    cdef ScreenRow row
    cdef uint32_t i
    cdef list rows = []
    rank_text(&ranking, engine, workspace, text, True)
    for i in range(document.candidate_count):
        candidate = document.ranked[i].candidate
        row.label = candidate.hash in keyword_hashes
        row.share = 1 if row.label or i < ranking.finalist_count else OTHERS_PER_ROW
        if row.share == 1 or (i + document.word_count) % OTHERS_PER_ROW == 0:
            levels = ranking.screening.levels[ranking.order[i]]
            describe_for_screen(values, candidate, levels, document)
            to_floats(row.features, values, SCREEN_FEATURES)
            rows.append((<char*>&row)[:sizeof(row)])
    engine.idle.append(workspace)
    return b"".join(rows)


@cython.boundscheck(True)
def read_finalists(
    Engine engine not None, text, float[:, ::1] features, uint8_t[:, ::1] categories
):
    """Fill a row of each array for each finalist, and give their keys."""
    cdef Workspace workspace = engine.borrow()
    cdef const Finalist* finalist
    cdef Ranking ranking
    cdef uint32_t i
    cdef list keys = []
    if features.shape[1] != FEATURE_COUNT or categories.shape[1] != CATEGORY_COUNT:
        raise ValueError("a row has the wrong length")
    rank_text(&ranking, engine, workspace, text, False)
    for i in range(ranking.finalist_count):
        finalist = ranking.finalists + i
        to_floats(&features[i, 0], finalist.values, FEATURE_COUNT)
        memcpy(&categories[i, 0], finalist.categories, CATEGORY_COUNT)
        workspace.keys.size = 0
        write_key(
            &workspace.keys, &workspace.vocabulary, &workspace.document, finalist.candidate.span
        )
        keys.append(workspace.keys.data[:workspace.keys.size].decode())
    engine.idle.append(workspace)
    return keys
