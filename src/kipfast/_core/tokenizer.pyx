"""Where tokens start and end. Offsets are code points, so they index the Python string.

ASCII letters, digits and spaces are sorted into bit sets, many at a time. Each other character is
then settled by its neighbours: it joins a word, is blank, or stays a token by itself.
"""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from kipfast._core.bits cimport BLOCK, Cloned, bit, bit_count, gather, lowest_bit, require
from kipfast._core.document cimport NOT_ASCII, TEXT_PADDING, Token, code_at
from kipfast._core.language cimport (
    ALNUM, ALPHA, BLANK, CASE_BIT, DIGIT, LOWER, MARK, NEWLINE, UPPER, class_of, sign_of,
)
from kipfast._core.memory cimport rewind, take, take_zeroed

cdef enum:
    LONGEST_TEXT = 20_000_000
    PARAGRAPH_SEPARATOR = 0x2029
    USUAL_TOKENS = 14       # at most, in a block
    SHORTEST_EPITHET = 3
    LONGEST_DOI_PREFIX = 12

require(TEXT_PADDING >= BLOCK + LONGEST_DOI_PREFIX, "the padding covers a block and a look round")

MAX_CHARACTERS = LONGEST_TEXT

ctypedef fused Code:
    uint8_t
    uint16_t
    uint32_t


cdef struct Scanner:
    const uint8_t* bytes
    const Text* text
    const Grammar* grammar
    uint64_t* in_word       # these sets have an empty block before and after the text
    uint64_t* blank
    uint64_t* doubtful      # the characters that need a look at their neighbours
    uint64_t* cuts          # a word starts here although another ends just before


cdef Text text_of(object string) except *:
    """A view that stays valid, also without the GIL, for as long as the string lives."""
    if not isinstance(string, str):
        raise TypeError(f"a text must be a str, not {type(string).__name__}")
    if PyUnicode_GET_LENGTH(string) > LONGEST_TEXT:
        raise ValueError(
            f"a text of {len(string):,} characters is over the limit of {MAX_CHARACTERS:,};"
            " split it into documents"
        )
    return Text(PyUnicode_DATA(string), PyUnicode_KIND(string), PyUnicode_GET_LENGTH(string))


cdef inline uint8_t narrowed(Code code) noexcept nogil:
    """NUL counts as not ASCII, so that no token's bytes hold a zero."""
    return <uint8_t>code if <Code>(code - 1) < NOT_ASCII - 1 else <uint8_t>NOT_ASCII


cdef inline void narrow(uint8_t* bytes, const Code* codes, size_t length) noexcept nogil:
    cdef size_t i
    for i in range(length):
        bytes[i] = narrowed(codes[i])


cdef int load_text(Document* document, Text text) except -1 nogil:
    """Forget the last document and start on this one."""
    rewind(&document.arena)
    document.text, document.origins, document.definition_count = text, NULL, 0
    document.name_count = document.shortened_count = 0
    return narrow_text(document)


cdef int narrow_text(Document* document) except -1 nogil:
    cdef Text text = document.text
    cdef size_t length = text.length
    cdef uint8_t* bytes
    bytes = <uint8_t*>take(&document.arena, length + 2 * TEXT_PADDING) + TEXT_PADDING
    if text.width == sizeof(uint8_t):
        narrow(bytes, <const uint8_t*>text.data, length)
    elif text.width == sizeof(uint16_t):
        narrow(bytes, <const uint16_t*>text.data, length)
    else:
        narrow(bytes, <const uint32_t*>text.data, length)
    memset(bytes - TEXT_PADDING, c' ', TEXT_PADDING)
    memset(bytes + length, c' ', TEXT_PADDING)
    document.bytes = bytes
    document.tokens = <Token*>take(&document.arena, (length + 1 + USUAL_TOKENS) * sizeof(Token))
    document.token_count = 0
    return 0


cdef inline uint32_t code(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    return scanner.bytes[i] if scanner.bytes[i] < NOT_ASCII else code_at(scanner.text, i)


cdef inline uint8_t kind(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    return class_of(scanner.grammar, code(scanner, i))


cdef inline char sign(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    return sign_of(scanner.grammar, code(scanner, i))


cdef inline void add(uint64_t* members, size_t i) noexcept nogil:
    members[i // BLOCK] |= <uint64_t>1 << (i % BLOCK)


cdef inline bint in_word(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    cdef size_t shifted = i + BLOCK
    return ((scanner.in_word - 1)[shifted // BLOCK] >> (shifted % BLOCK)) & 1


cdef inline uint8_t is_within(uint8_t byte, uint8_t first, uint8_t last) noexcept nogil:
    """All ones or all zeros. GCC would merge truth values into a test that it cannot vectorise."""
    return -<uint8_t>(<uint8_t>(byte - first) <= <uint8_t>(last - first))


cdef inline uint8_t equals(uint8_t byte, uint8_t other) noexcept nogil:
    return is_within(byte, other, other)


cdef inline uint8_t is_small(uint8_t byte) noexcept nogil:
    return is_within(byte, c'a', c'z')


cdef inline uint8_t is_digit(uint8_t byte) noexcept nogil:
    return is_within(byte, c'0', c'9')


cdef inline uint8_t is_alnum(uint8_t byte) noexcept nogil:
    return is_digit(byte) | is_small(byte | CASE_BIT)


cdef inline uint8_t surely_joins(uint8_t before, uint8_t byte, uint8_t after) noexcept nogil:
    """The hyphen of "T-cell", and the point of "0.05"."""
    return (equals(byte, c'-') & is_alnum(before) & is_alnum(after)) | (
        equals(byte, c'.') & is_digit(before) & is_digit(after)
    )


cdef inline uint8_t stays_alone(uint8_t before, uint8_t byte, uint8_t after) noexcept nogil:
    """Brackets and the like, and punctuation that a space follows."""
    cdef uint8_t ends_clause = equals(byte, c',') | (equals(byte, c'.') & is_small(before))
    return (
        is_within(byte, c'(', c')') | is_within(byte, c';', c'>') | equals(byte, c'%')
        | (ends_clause & equals(after, c' '))
    )


cdef Cloned sort_plain(const Scanner* scanner, size_t blocks) noexcept nogil:
    """The commonest signs are settled here too."""
    cdef uint8_t[BLOCK] in_word, space, doubtful
    cdef const uint8_t* bytes
    cdef uint8_t before, byte, after
    cdef size_t block, i
    for block in range(blocks):
        bytes = scanner.bytes + block * BLOCK
        for i in range(BLOCK):
            before, byte, after = (bytes - 1)[i], bytes[i], (bytes + 1)[i]
            space[i] = byte == c' '
            in_word[i] = (is_alnum(byte) | surely_joins(before, byte, after)) & 1
            doubtful[i] = ~(space[i] | in_word[i] | stays_alone(before, byte, after)) & 1
        scanner.in_word[block], scanner.blank[block] = gather(in_word), gather(space)
        scanner.doubtful[block] = gather(doubtful)


cdef inline bint is_possessive(const Scanner* scanner, Py_ssize_t apostrophe) noexcept nogil:
    if scanner.bytes[apostrophe + 1] not in b"sS" or kind(scanner, apostrophe + 2) & ALNUM:
        return False
    return not (sign(scanner, apostrophe + 2) == c'-' and kind(scanner, apostrophe + 3) & ALNUM)


cdef inline bint is_minus(const Scanner* scanner, Py_ssize_t hyphen) noexcept nogil:
    """The sign of "HER2- tumors", as against the hyphen left hanging in "IL-2- and IL-4-like"."""
    cdef const uint8_t* after = scanner.bytes + hyphen + 1
    if not kind(scanner, hyphen - 1) & (DIGIT | UPPER) or after[0] not in b" /),.;":
        return False
    return memcmp(after, b" and ", 5) and memcmp(after, b" or ", 4) and memcmp(after, b" to ", 4)


cdef inline bint follows_lone_capital(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    return kind(scanner, i - 1) == UPPER and not in_word(scanner, i - 2)


cdef inline bint is_genus(const Scanner* scanner, Py_ssize_t stop) noexcept nogil:
    """The "E." of "E. coli"."""
    cdef Py_ssize_t i
    if not follows_lone_capital(scanner, stop) or not kind(scanner, stop + 1) & BLANK:
        return False
    for i in range(stop + 2, stop + 2 + SHORTEST_EPITHET):
        if kind(scanner, i) != LOWER:
            return False
    return True


cdef inline bint is_address(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    """Whether this sign shows the word before it to begin a URL, an e-mail address or a DOI."""
    cdef const uint8_t* at = scanner.bytes + i
    cdef Py_ssize_t digits = 0
    if at[0] == c'/':
        while digits < LONGEST_DOI_PREFIX and c'0' <= at[-digits - 1] <= c'9':
            digits += 1
        return digits >= 4 and memcmp(at - digits - 3, b"10.", 3) == 0
    if at[0] == c'@':
        return kind(scanner, i + 1) == LOWER
    return memcmp(at, b"://", 3) == 0 or memcmp(at - 3, b"www.", 4) == 0


cdef Py_ssize_t settle_address(const Scanner* scanner, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t i, end = start, last = start
    while not kind(scanner, end) & BLANK:
        end += 1
        if scanner.bytes[end - 1] not in b".,;:)]":
            last = end
    for i in range(start, last):
        add(scanner.in_word, i)
    return end


cdef Py_ssize_t settle_blanks(const Scanner* scanner, Py_ssize_t start) noexcept nogil:
    """A blank line between two tokens becomes a token too: one of its line breaks."""
    cdef Py_ssize_t end = start, last_break = 0, breaks = 0
    while end < scanner.text.length and kind(scanner, end) & BLANK:
        add(scanner.blank, end)
        if kind(scanner, end) == NEWLINE and memcmp(scanner.bytes + end, b"\r\n", 2):
            breaks += 1 + (code(scanner, end) == PARAGRAPH_SEPARATOR)
            last_break = end
        end += 1
    if breaks > 1 and start > 0 and end < scanner.text.length:
        scanner.blank[last_break // BLOCK] ^= <uint64_t>1 << (last_break % BLOCK)
    return end


cdef inline bint joins(const Scanner* scanner, Py_ssize_t i, char mark) noexcept nogil:
    """Whether a sign belongs to the word that it follows."""
    cdef uint8_t before = kind(scanner, i - 1), after = kind(scanner, i + 1)
    if mark == c'-':
        return after & ALNUM or is_minus(scanner, i)
    if mark == c'.':
        return (
            before & after & (DIGIT | LOWER) or is_genus(scanner, i)
            or before & after & UPPER and not kind(scanner, i + 2) & ALNUM
        )
    if mark == c',':
        return before & after & DIGIT
    if mark == c"'":
        return after & ALPHA or sign(scanner, i + 1) == c'-' and kind(scanner, i + 2) & ALNUM
    if mark == c'+':
        return before != LOWER or not after & ALNUM
    if mark == c'#':
        return follows_lone_capital(scanner, i)
    return mark in b"&_" and after & ALNUM or kind(scanner, i) == MARK


cdef inline Py_ssize_t settle(const Scanner* scanner, Py_ssize_t i) noexcept nogil:
    """Returns the index up to which all is settled."""
    cdef uint8_t character = kind(scanner, i)
    cdef char mark = sign(scanner, i)
    if character & BLANK:
        return settle_blanks(scanner, i)
    if character & ALNUM:
        add(scanner.in_word, i)
    elif mark == c"'" and is_possessive(scanner, i):
        add(scanner.in_word, i)
        add(scanner.cuts, i)
        add(scanner.cuts, i + 2)
        return i + 2
    elif in_word(scanner, i - 1):
        if mark in b":./@" and is_address(scanner, i):
            return settle_address(scanner, i)
        if joins(scanner, i, mark):
            add(scanner.in_word, i)
    return i + 1


cdef void settle_doubtful(const Scanner* scanner, size_t blocks) noexcept nogil:
    cdef Py_ssize_t i, settled = settle_blanks(scanner, 0)
    cdef uint64_t signs
    cdef size_t block
    for block in range(blocks):
        signs = scanner.doubtful[block]
        while signs:
            i = block * BLOCK + lowest_bit(signs)
            signs &= signs - 1
            if i >= settled:
                settled = settle(scanner, i)


cdef inline uint64_t following(uint64_t members, uint64_t members_before) noexcept nogil:
    """The places that follow a member, given those of this block and of the last."""
    return (members << 1) | (members_before >> (BLOCK - 1))


cdef inline void write_places(uint32_t* field, uint64_t places, uint32_t first) noexcept nogil:
    """Into the same field of one token after another, and of a few too many.

    A loop that nearly always goes as far is one that the processor can predict (1% faster).
    """
    cdef size_t _
    while True:
        for _ in range(USUAL_TOKENS):
            field[0] = first + lowest_bit(places | bit(BLOCK - 1))
            field += sizeof(Token) // sizeof(uint32_t)
            places &= places - 1
        if places == 0:
            break


cdef Cloned cut_tokens(const Scanner* scanner, size_t blocks, Document* document) noexcept nogil:
    cdef const uint64_t* words = scanner.in_word
    cdef Token* started = document.tokens
    cdef Token* ended = document.tokens
    cdef uint64_t linked, starts, ends
    cdef Py_ssize_t block
    for block in range(<Py_ssize_t>blocks):
        linked = words[block] & following(words[block], words[block - 1]) & ~scanner.cuts[block]
        starts = ~scanner.blank[block] & ~linked
        ends = following(~scanner.blank[block], ~scanner.blank[block - 1]) & ~linked
        write_places(&started.start, starts, block * BLOCK)
        write_places(&ended.end, ends, block * BLOCK)
        started, ended = started + bit_count(starts), ended + bit_count(ends)
    document.token_count = started - document.tokens


cdef inline uint64_t* empty_set(Document* document, size_t blocks) except NULL nogil:
    return <uint64_t*>take_zeroed(&document.arena, (blocks + 2) * sizeof(uint64_t)) + 1


cdef int split_tokens(Document* document, const Grammar* grammar) except -1 nogil:
    cdef size_t blocks = document.text.length // BLOCK + 1
    cdef Scanner scanner = Scanner(
        document.bytes, &document.text, grammar, empty_set(document, blocks),
        empty_set(document, blocks), empty_set(document, blocks), empty_set(document, blocks),
    )
    sort_plain(&scanner, blocks)
    scanner.blank[-1] = ~<uint64_t>0
    settle_doubtful(&scanner, blocks)
    cut_tokens(&scanner, blocks, document)
    return 0


def length_of(text):
    """The length of a text that the core accepts; for any other, the error that it would raise."""
    return text_of(text).length
