"""Text as it arrives becomes the same text typed cleanly, which is what the later stages read.

Clean text pays almost nothing: a few tokens are flagged as suspect, and only those are looked at.
If one holds markup, the whole text is rewritten, and each new character remembers where it came
from, so that spans still index what the user gave.
"""

from cpython.unicode cimport PyUnicode_FromKindAndData
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from kipfast._core.document cimport MOST_REWRITES, NOT_ASCII, Token, code_at, traced
from kipfast._core.edits cimport (
    LONGEST_EDIT, LONGEST_NAME, Edit, Source, at, class_at, is_among, removed,
)
from kipfast._core.html_markup cimport edit_entity, edit_tag
from kipfast._core.language cimport (
    ALNUM, ALPHA, LOWER, MARK, SOFT_HYPHEN, SUSPECT, Language, class_of,
)
from kipfast._core.memory cimport Arena, Lines, free_arena, take
from kipfast._core.tex_markup cimport edit_dollar, edit_macro, edit_tex_sign
from kipfast._core.tokenizer cimport text_of
from kipfast._core.typesetting cimport edit_broken_word, edit_glued_label, edit_mark

cdef enum:
    PATIENCE = 8            # times the text's length
    UNICODE_HYPHEN = 0x2010


cdef str as_string(const Text* text, Range part):
    return PyUnicode_FromKindAndData(
        text.width, <const char*>text.data + <size_t>part.start * text.width, part.end - part.start
    )


cdef inline Source source_of(Text text, const Grammar* grammar, Arena* arena) noexcept nogil:
    cdef Source source
    memset(&source, 0, sizeof(Source))
    source.text, source.grammar, source.arena = text, grammar, arena
    start_over(&source)
    return source


cdef inline void start_over(Source* source) noexcept nogil:
    """Keep only what is known of the text as a whole."""
    source.formula_end = source.heading_end = source.verbatim_end = 0
    source.patience = PATIENCE * <size_t>source.text.length + LONGEST_NAME


cdef inline int edit_at(Source* source, uint32_t i, Edit* edit) except -1 nogil:
    """Returns whether there is an edit."""
    cdef uint32_t code = at(source, i)
    cdef uint8_t character = class_of(source.grammar, code)
    edit.end = 0
    if i < source.verbatim_end:
        return False
    if character & ALNUM:
        if class_at(source, i + 1) == MARK:
            edit[0] = edit_mark(source, i)
        elif character != LOWER and class_at(source, i - 1) & ALPHA:
            edit[0] = edit_glued_label(source, i)
    elif code == c'<':
        edit[0] = edit_tag(source, i)
    elif code == c'&':
        edit[0] = edit_entity(source, i)
    elif code == c'\\':
        edit[0] = edit_macro(source, i)
    elif code == c'$':
        edit[0] = edit_dollar(source, i)
    elif code in (c'-', UNICODE_HYPHEN, SOFT_HYPHEN):
        edit_broken_word(source, i, edit)
        if code == SOFT_HYPHEN and not edit.end:
            edit[0] = removed(i + 1)
    elif source.is_tex and is_among(code, b"{}~_^ "):
        edit[0] = edit_tex_sign(source, i)
    return edit.end != 0


cdef int has_edits(Source* source, Range part) except -1 nogil:
    cdef uint32_t i = part.start
    cdef bint found = False
    cdef Edit edit
    while i < part.end:
        found |= edit_at(source, i, &edit)
        i = max(i + 1, edit.end)
    return found


cdef inline uint32_t copy_plain(
    const Source* source, uint32_t start, uint32_t* codes, Range* places, const Range* origins
) noexcept nogil:
    """Most of a text is small letters and spaces, which need no edit. Returns how many it took."""
    cdef Text text = source.text
    cdef uint32_t code = code_at(&text, start), following, i = start
    cdef uint32_t space = c'a' if source.is_tex else c' '
    while i + 1 < text.length:
        following = code_at(&text, i + 1)
        if not ((code - c'a' <= <uint32_t>(c'z' - c'a')) | (code == space)) or (
            following >= NOT_ASCII  # it may be an accent
        ):
            break
        codes[i - start], places[i - start] = code, traced(origins, Range(i, i + 1))
        code, i = following, i + 1
    return i - start


cdef int rewrite(Source* source, const Range** origins) except -1 nogil:
    """Replace the source's text, and the origins of its characters, by those after the edits."""
    cdef size_t room = source.text.length * <size_t>LONGEST_EDIT
    cdef uint32_t* codes = <uint32_t*>take(source.arena, room * sizeof(uint32_t))
    cdef Range* places = <Range*>take(source.arena, room * sizeof(Range))
    cdef uint32_t code, copied, i = 0, length = 0
    cdef Edit edit
    start_over(source)
    while i < source.text.length:
        copied = copy_plain(source, i, codes + length, places + length, origins[0])
        i, length = i + copied, length + copied
        if not edit_at(source, i, &edit):
            edit.end, edit.count, edit.codes[0] = i + 1, 1, at(source, i)
        edit.end = min(edit.end, source.text.length)
        for code in edit.codes[:edit.count]:
            codes[length], places[length] = code, traced(origins[0], Range(i, edit.end))
            length += 1
        i = edit.end
    source.text, origins[0] = Text(codes, sizeof(uint32_t), length), places
    return 0


cdef int make_plain(Document* document, const Grammar* grammar) except -1 nogil:
    """Returns whether the text was rewritten, and so has to be read again."""
    cdef Source source = source_of(document.text, grammar, &document.arena)
    cdef const Token* token
    cdef bint found = False
    cdef uint32_t i
    for i in document.events[:document.event_count]:
        token = document.tokens + i
        if token.reading.flags & SUSPECT:
            found |= has_edits(&source, Range(token.start, token.end))
    if found:
        rewrite(&source, &document.origins)
        document.text = source.text
    return found


def plain_text(Language language not None, text):
    """The text as it would be typed cleanly, for showing, with its formulas as they are.

    Also the (start, end) in `text` of each character as 32-bit integers; None if it is unchanged.
    """
    cdef Text view = text_of(text)
    cdef Arena arena = Arena(Lines(NULL, NULL), 0, 0, NULL)
    cdef const Range* origins = NULL
    cdef Source source
    try:
        for _ in range(MOST_REWRITES):
            source = source_of(view, &language.grammar, &arena)
            source.for_display = True
            if not has_edits(&source, Range(0, view.length)):
                break
            rewrite(&source, &origins)
            view = source.text
        if origins == NULL:
            return text, None
        places = (<const char*>origins)[:view.length * sizeof(Range)]
        return as_string(&view, Range(0, view.length)), places
    finally:
        free_arena(&arena)
