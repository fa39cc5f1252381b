"""Recognises what typesetting and copying do to words: broken, glued, or with loose accents."""

from libc.stdint cimport uint8_t, uint64_t

from kipfast._core.document cimport Text, code_at
from kipfast._core.edits cimport (
    LONGEST_NAME, Name, add_byte, as_one, at, class_at, code_for, is_among, name_of, no_edit,
    removed, replaced, skip,
)
from kipfast._core.language cimport (
    ALNUM, ALPHA, AUX, BLANK, CONJ, HEADING, LOWER, MARK, NEWLINE, SECTION, SOFT_HYPHEN, SPACE, TO,
    UPPER, Grammar, class_of, sign_of,
)
from kipfast._core.memory cimport take_zeroed
from kipfast._core.table cimport Found, find_word, hash_word, scale

cdef enum:
    SHORTEST_PART = 3       # of a compound
    LONGEST_LABEL = 8       # words


cdef struct Piece:
    uint32_t start
    uint32_t end


cdef inline uint32_t word_start(const Source* source, uint32_t end) noexcept nogil:
    cdef uint32_t start = end
    while class_at(source, start - 1) & ALPHA and end - start < LONGEST_NAME:
        start -= 1
    return start


cdef inline void add_folded(Name* name, const Source* source, Piece piece) noexcept nogil:
    cdef uint32_t i
    for i in range(piece.start, min(piece.end, piece.start + LONGEST_NAME)):
        add_byte(name, <uint8_t>sign_of(source.grammar, at(source, i)))


cdef Name spelled(
    const Source* source, Piece first, const char* joint, Piece second
) noexcept nogil:
    cdef Name name = name_of(b"")
    add_folded(&name, source, first)
    if joint[0]:
        add_byte(&name, joint[0])
    add_folded(&name, source, second)
    return name


cdef inline Found listed(const Source* source, Name name) noexcept nogil:
    return find_word(&source.grammar.lexicon, name.bytes, name.size)


cdef inline Found listed_piece(const Source* source, Piece piece) noexcept nogil:
    return listed(source, spelled(source, piece, b"", Piece(0, 0)))


cdef inline bint is_function_word(Found found) noexcept nogil:
    return found.record != NULL and AUX <= found.slot.tag <= CONJ


cdef inline bint has_spelling(const Source* source, Name name, bint adding) noexcept nogil:
    cdef uint64_t hash = hash_word(name.bytes, name.size)
    cdef uint32_t position = scale(hash, source.spelling_count), mark = <uint32_t>hash | 1
    while source.spellings[position] and source.spellings[position] != mark:
        position = (position + 1) % source.spelling_count
    if adding:
        source.spellings[position] = mark
    return source.spellings[position]


cdef inline uint32_t read_word(const Source* source, uint32_t i, Name* name) noexcept nogil:
    """Spell the letters that start here, and return where they end."""
    cdef Text text = source.text
    cdef const Grammar* grammar = source.grammar
    cdef uint32_t code
    name.size = 0
    while i < text.length:
        code = code_at(&text, i)
        if not c'a' <= code <= c'z':
            if not class_of(grammar, code) & ALPHA:
                break
            code = <uint8_t>sign_of(grammar, code)
        add_byte(name, code)
        i += 1
    return i


cdef int list_spellings(Source* source) except -1 nogil:
    """Each word, and each hyphenated pair: at most one entry for each character."""
    cdef Piece before = Piece(0, 0), word = Piece(0, 0)
    cdef Name name
    source.spelling_count = source.text.length + source.text.length // 4 + 2
    source.spellings = <uint32_t*>take_zeroed(
        source.arena, source.spelling_count * sizeof(uint32_t)
    )
    while word.start < source.text.length:
        word.end = read_word(source, word.start, &name)
        if word.end > word.start:
            has_spelling(source, name, True)
            if at(source, before.end) == c'-' and before.end + 1 == word.start:
                has_spelling(source, spelled(source, before, b"-", word), True)
            before = word
        word.start = word.end + 1
    return 0


cdef int is_one_word(Source* source, Piece first, Piece second, bint at_line_end) except -1 nogil:
    """The text's own spelling decides, then the lexicon's, and then what the halves look like."""
    cdef Found left = listed_piece(source, first), right = listed_piece(source, second)
    cdef Name whole = spelled(source, first, b"", second)
    if source.spellings == NULL:
        list_spellings(source)
    if has_spelling(source, whole, False):
        return True
    if has_spelling(source, spelled(source, first, b"-", second), False):
        return False
    if listed(source, whole).record != NULL:
        return True
    if not class_at(source, first.end - 1) == class_at(source, second.start) == LOWER:
        return False
    if not at_line_end:
        return left.record == right.record == NULL and first.end - first.start >= SHORTEST_PART
    return (
        left.record == NULL or right.record == NULL
        or min(first.end - first.start, second.end - second.start + is_function_word(right))
        < SHORTEST_PART
    )


cdef int edit_broken_word(Source* source, uint32_t hyphen, Edit* edit) except -1 nogil:
    """After a real hyphen only a line break is closed up: "pre- and post-operative" stays."""
    cdef uint32_t breaks = 0, i = hyphen + 1
    cdef Piece first, second
    cdef Found right
    if not (class_at(source, hyphen - 1) & ALNUM and class_at(source, i) & BLANK):
        return 0
    while class_at(source, i) & BLANK:
        breaks += class_at(source, i) == NEWLINE and not (
            at(source, i) == c'\r' and at(source, i + 1) == c'\n'
        )
        i += 1
    if breaks > 1 or not class_at(source, i) & ALNUM:
        return 0
    first, second = Piece(word_start(source, hyphen), hyphen), Piece(i, skip(source, i, ALPHA))
    right = listed_piece(source, second)
    if at(source, hyphen) == SOFT_HYPHEN:
        edit[0] = removed(i)
    elif right.record != NULL and right.slot.tag in (CONJ, TO):
        pass
    elif not breaks and (
        is_function_word(right) or at(source, second.end) == c'-'
        or not class_at(source, hyphen - 1) == class_at(source, i) == LOWER
    ):
        pass
    elif first.start < hyphen and second.end > i and is_one_word(source, first, second, breaks):
        edit[0] = removed(i)
    elif breaks:
        edit[0] = as_one(i, c'-')
    return 0


cdef bint begins_sentence(const Source* source, uint32_t start) noexcept nogil:
    """Whether this word does, or only words of labels precede it: "Materials and methods"."""
    cdef uint32_t end
    cdef Found found
    for _ in range(LONGEST_LABEL):
        end = start
        while class_at(source, end - 1) == SPACE or is_among(at(source, end - 1), b",/&"):
            end -= 1
        if end == 0 or class_at(source, end - 1) == NEWLINE or (
            is_among(at(source, end - 1), b".?!:")
        ):
            return class_at(source, start) == UPPER
        start = word_start(source, end)
        found = listed_piece(source, Piece(start, end))
        if not (found.slot.flags & HEADING or is_function_word(found)):
            break
    return False


cdef Edit edit_glued_label(Source* source, uint32_t i) noexcept nogil:
    """Before the capital or the digit that follows the label of "MethodsWe gave"."""
    cdef Piece label, following
    cdef uint32_t flags
    if class_at(source, i - 1) == UPPER and not (
        class_at(source, i) == UPPER and class_at(source, i + 1) & (LOWER | SPACE)
        and (at(source, i) == c'A' or class_at(source, i + 1) == LOWER)
    ):
        return no_edit()
    label, following = Piece(word_start(source, i), i), Piece(i, skip(source, i + 1, LOWER))
    flags = listed_piece(source, label).slot.flags
    if not flags & HEADING or not begins_sentence(source, label.start):
        return no_edit()
    if class_at(source, i) == UPPER and (
        flags & SECTION and class_at(source, i + 1) & ALPHA
        or is_function_word(listed_piece(source, following)) and at(source, following.end) == c' '
    ):
        source.has_glued_labels = True
    return replaced(i + 1, c':', c' ', at(source, i)) if source.has_glued_labels else no_edit()


cdef Edit edit_mark(const Source* source, uint32_t i) noexcept nogil:
    """A letter takes in the accents that follow it, as in Unicode's NFC."""
    cdef uint32_t composed, code = at(source, i), end = i + 1
    while class_at(source, end) == MARK:
        composed = code_for(source, code, at(source, end))
        if not composed:
            break
        code, end = composed, end + 1
    return as_one(end, code) if end > i + 1 else no_edit()
