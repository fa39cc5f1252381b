"""Remembers each distinct token's reading, so that a known token costs one look-up."""

from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from kipfast._core.bits cimport CACHE_LINE, load8, prefetch, require
from kipfast._core.document cimport MAY_END, NOT_ASCII, STARTS_TOKEN, TEXT_PADDING, Lemma, Word
from kipfast._core.language cimport EVENT, GERUND, LINKING, NOUN, NUM, STOP, STOPPED, USUAL
from kipfast._core.lemmas cimport free_lemmas, intern_word
from kipfast._core.lookahead cimport LOOKAHEAD_TOKENS, fetch_words
from kipfast._core.memory cimport allocate_lines, copy_short, extend, take
from kipfast._core.normal_forms cimport LONGEST_TOKEN, Analysis, Piece, analyse
from kipfast._core.settings cimport STOP_WORD
from kipfast._core.table cimport append_hash, hash_bytes, holder, if_hit, locate

cdef enum:
    FIRST_KNOWN_BITS = 10
    MOST_KNOWN = 240_000    # then the vocabulary starts afresh, which bounds its memory
    SPELLING_SIZE = 16
    STRIDE = 32             # tokens

require(SPELLING_SIZE == sizeof(Spelling) <= TEXT_PADDING, "a Spelling is read from any token")
require(CACHE_LINE % sizeof(Known) == 0, "no known token lies across two cache lines")

cdef uint64_t NOT_ASCII_BYTES = 0x8080808080808080ULL
cdef Spelling[SPELLING_SIZE + 1] SIZE_MASKS
for mask_size in range(SPELLING_SIZE + 1):
    memset(&SIZE_MASKS[mask_size], 0xFF, mask_size)


cdef void free_vocabulary(Vocabulary* vocabulary) noexcept nogil:
    free(vocabulary.memory.allocation)
    free(vocabulary.parts.data)
    free_lemmas(&vocabulary.lemmas)
    memset(vocabulary, 0, sizeof(Vocabulary))


cdef inline uint16_t place_in_token(const Analysis* analysis, const Piece* piece) noexcept nogil:
    cdef uint16_t role = STARTS_TOKEN if piece == analysis.pieces else 0
    if piece == analysis.pieces + analysis.reading.word_count - 1:
        return role | MAY_END
    return role | MAY_END if piece[1].flags & LINKING and piece.tag in (NOUN, NUM, GERUND) else role


cdef inline bint is_stop_word(const Settings* settings, uint64_t hash) noexcept nogil:
    return settings.blocked.slot_count and (
        if_hit(locate(holder(&settings.blocked, hash), hash), hash).flags & STOP_WORD
    )


cdef int read_token(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token,
    bint shouted,
) except -1 nogil:
    cdef Analysis analysis
    cdef const Piece* piece
    cdef uint32_t lemma
    cdef uint64_t hash = 0
    analyse(&analysis, settings.grammar, &document.text, token.start, token.end, shouted)
    token.reading = analysis.reading
    if token.reading.word_count == 1 and not token.reading.flags & EVENT:
        token.reading.flags |= USUAL
    if analysis.pieces[0].size == 0:
        return 0
    token.reading.words = vocabulary.parts.size // sizeof(Subword)
    for piece in analysis.pieces[:token.reading.word_count]:
        lemma = intern_word(&vocabulary.lemmas, settings, analysis.keys + piece.text, piece.size)
        hash = append_hash(hash, vocabulary.lemmas.all[lemma].hash)
        if token.reading.word_count == 1:
            token.reading.words = lemma
        else:
            (<Subword*>extend(&vocabulary.parts, sizeof(Subword)))[0] = Subword(
                lemma, place_in_token(&analysis, piece), piece.start, piece.end
            )
    if is_stop_word(settings, hash):
        token.reading.flags |= STOPPED
        vocabulary.has_stop_words = True
    return 0


cdef struct Seen:
    # The table of known tokens, copied out so that a loop can keep it in registers.
    Known* known
    int shift


cdef inline Seen seen_by(const Vocabulary* vocabulary) noexcept nogil:
    return Seen(vocabulary.known, 64 - vocabulary.known_bits)


cdef inline size_t home(Seen seen, Spelling spelling) noexcept nogil:
    return (
        spelling.low * 0x9E3779B97F4A7C15ULL + spelling.high * 0xBF58476D1CE4E5B9ULL
    ) >> seen.shift


cdef inline bint differs(Spelling a, Spelling b) noexcept nogil:
    return ((a.low ^ b.low) | (a.high ^ b.high)) != 0


cdef inline Known* seek(Seen seen, Spelling spelling) noexcept nogil:
    """The spelling's entry, or the free one where it belongs. Its own cache line is tried first."""
    cdef size_t step = 0, start = home(seen, spelling)
    cdef Known* known = seen.known + start
    while differs(known.spelling, spelling) and known.spelling.low:
        step += 1
        known = seen.known + (start ^ step)
    return known


cdef int grow_known(Vocabulary* vocabulary) except -1 nogil:
    cdef uint32_t bits = max(vocabulary.known_bits + 3, <uint32_t>FIRST_KNOWN_BITS)
    cdef Lines memory, old_memory = vocabulary.memory
    cdef const Known* old = vocabulary.known
    cdef size_t i, old_size = <size_t>(old != NULL) << vocabulary.known_bits
    if vocabulary.known_count >= MOST_KNOWN:  # only within one huge document
        bits = vocabulary.known_bits + 1
    allocate_lines(&memory, sizeof(Known) << bits)
    vocabulary.memory, vocabulary.known, vocabulary.known_bits = memory, <Known*>memory.start, bits
    for i in range(old_size):
        if old[i].spelling.low:
            seek(seen_by(vocabulary), old[i].spelling)[0] = old[i]
    free(old_memory.allocation)
    return 0


cdef Spelling digest(const Document* document, const Token* token, bint shouted) noexcept nogil:
    """All tokens beyond the longest read alike, so those may share one."""
    cdef size_t width = document.text.width, seed = (2 * width + shouted) << 32
    cdef const char* data = <const char*>document.text.data + token.start * width
    cdef size_t size = min(token.end - token.start, <uint32_t>LONGEST_TOKEN + 1) * width
    return Spelling(hash_bytes(seed, data, size) | NOT_ASCII, hash_bytes(~seed, data, size))


cdef int learn(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token,
    Spelling spelling, bint shouted,
) except -1 nogil:
    cdef Known* known = seek(seen_by(vocabulary), spelling)
    if known.spelling.low:
        token.reading = known.reading
        return 0
    read_token(vocabulary, document, settings, token, shouted)
    known.spelling, known.reading = spelling, token.reading
    vocabulary.known_count += 1
    if vocabulary.known_count >> (vocabulary.known_bits - 1):
        grow_known(vocabulary)
    return 0


cdef inline Spelling spelling_of(const Document* document, const Token* token) noexcept nogil:
    cdef const uint8_t* bytes = document.bytes + token.start
    cdef size_t size = token.end - token.start
    cdef Spelling spelling
    if size <= SPELLING_SIZE:
        spelling.low = SIZE_MASKS[size].low & load8(bytes)
        spelling.high = SIZE_MASKS[size].high & load8(bytes + sizeof(uint64_t))
        if not (spelling.low | spelling.high) & NOT_ASCII_BYTES:
            return spelling
    return digest(document, token, False)


cdef struct Sought:
    Spelling spelling
    const Known* home


cdef inline void spell(
    Seen seen, const Document* document, size_t first, Sought* sought
) noexcept nogil:
    cdef const Token* token
    for token in document.tokens[first:min(first + STRIDE, <size_t>document.token_count)]:
        sought.spelling = spelling_of(document, token)
        sought.home = seen.known + home(seen, sought.spelling)
        prefetch(sought.home)  # gains 6%
        sought += 1


cdef size_t recall(
    const Vocabulary* vocabulary, const Document* document, uint32_t* others
) noexcept nogil:
    """Read the tokens that have been met before. List those that are new, or not USUAL.

    One stride's entries arrive from memory while the last one's are read.
    """
    cdef Seen seen = seen_by(vocabulary)
    cdef const Lemma* lemmas = vocabulary.lemmas.all
    cdef Sought[2][STRIDE] strides
    cdef const Sought* sought
    cdef Token* token = document.tokens
    cdef const Known* known
    cdef size_t i, first = 0, other_count = 0, count = document.token_count
    spell(seen, document, 0, strides[0])
    while first < count:
        sought = strides[first // STRIDE % 2]
        if first + STRIDE < count:
            spell(seen, document, first + STRIDE, strides[1 - first // STRIDE % 2])
        for i in range(first, min(first + STRIDE, count)):
            known = sought.home
            if differs(known.spelling, sought.spelling):
                known = seek(seen, sought.spelling)
            prefetch(lemmas + known.reading.words)  # gains 5%
            others[other_count] = i
            other_count += not known.reading.flags & USUAL
            memcpy(&token.reading, &known.reading, sizeof(Reading))
            token, sought = token + 1, sought + 1
        first += STRIDE
    return other_count


cdef int read_others(
    Vocabulary* vocabulary, const Document* document, const Settings* settings,
    const uint32_t* others, size_t count,
) except -1 nogil:
    """Learn the new tokens, and fetch the words of the hyphenated ones (which gains 1%)."""
    cdef const Subword* parts = <const Subword*>vocabulary.parts.data
    cdef uint32_t[LOOKAHEAD_TOKENS] unknown, compounds
    cdef size_t unknown_count = 0, compound_count = 0
    cdef Token* token
    cdef uint32_t i
    for i in others[:count]:
        token = document.tokens + i
        unknown[unknown_count], compounds[compound_count] = i, token.reading.words
        unknown_count += token.reading.plane == 0  # as it is only in a free entry
        compound_count += token.reading.word_count > 1
    for i in compounds[:compound_count]:
        prefetch(parts + i)
    fetch_words(document, unknown, unknown_count, &vocabulary.lemmas, settings)
    for i in compounds[:compound_count]:
        prefetch(vocabulary.lemmas.all + parts[i].lemma)
        prefetch(vocabulary.lemmas.all + parts[i + 1].lemma)
    for i in unknown[:unknown_count]:
        token = document.tokens + i
        learn(vocabulary, document, settings, token, spelling_of(document, token), False)
    return 0


cdef inline void keep_events(Document* document, uint32_t* others, size_t count) noexcept nogil:
    cdef const Token* tokens = document.tokens
    cdef uint32_t i, kept = 0
    for i in others[:count]:
        others[kept] = i
        kept += (tokens[i].reading.flags & EVENT) != 0
    document.events, document.event_count = others, kept


cdef int look_up_tokens(
    Vocabulary* vocabulary, Document* document, const Settings* settings
) except -1 nogil:
    cdef size_t size, first = 0, count = document.token_count
    cdef uint32_t* others = <uint32_t*>take(&document.arena, count * sizeof(uint32_t))
    if vocabulary.known == NULL or (
        max(vocabulary.known_count, vocabulary.lemmas.count) >= MOST_KNOWN
    ):
        free_vocabulary(vocabulary)
        grow_known(vocabulary)
        intern_word(&vocabulary.lemmas, settings, b"", 0)
    document.tokens[count].reading = Reading(0, 0, 0, 0, 0, STOP, 0, 0)
    count = recall(vocabulary, document, others)
    while first < count:
        size = min(count - first, <size_t>LOOKAHEAD_TOKENS)
        read_others(vocabulary, document, settings, others + first, size)
        first += size
    keep_events(document, others, count)
    return 0


cdef int read_as_shouted(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token
) except -1 nogil:
    return learn(vocabulary, document, settings, token, digest(document, token, True), True)


cdef int write_key(
    Buffer* output, const Vocabulary* vocabulary, const Document* document, Span span
) except -1 nogil:
    """Append the span's words, without the signs that a given phrase may hold.

    Returns the number of bytes.
    """
    cdef const Word* word
    cdef size_t before = output.size
    cdef char* target
    for word in document.words[span.first:span.first + span.length]:
        if word.lemma.size:
            target = extend(output, word.lemma.size + 1)
            copy_short(target, vocabulary.lemmas.strings.data + word.lemma.text, word.lemma.size)
            target[word.lemma.size] = c' '
    output.size -= output.size > before
    return output.size - before
