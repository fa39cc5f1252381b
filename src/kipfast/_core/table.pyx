"""Flat look-up tables, derived from the tries, which the hot loop reads without the GIL."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport UINT16_MAX, UINT32_MAX, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, qsort
from libc.string cimport memchr, memcpy, memset

from kipfast._core.memory cimport (
    Arena, Buffer, Lines, append_bytes, extend, free_arena, take, take_zeroed,
)

cdef enum:
    KEYS_PER_PILOT = 4
    KEYS_PER_SPARE_SLOT = 16
    LEAST_SPARE_SLOTS = 8


cdef struct Header:
    # A table's bytes are this header, the slots, the records and the pilots.
    uint64_t slot_count
    uint32_t records_size
    uint32_t pilot_count


cdef struct Bucket:
    uint32_t pilot_index
    uint32_t first
    uint32_t size


cdef uint64_t hash_key(const char* key, size_t size) noexcept nogil:
    cdef uint64_t hash = 0
    cdef size_t start = 0, i
    for i in range(size + 1):
        if i == size or key[i] == c' ':
            hash = append_hash(hash, hash_word(key + start, i - start))
            start = i + 1
    return hash


cdef tuple as_tuple(const Slot* slot, const Record* record):
    note = note_of(record)[:record.note_size].decode(errors="replace")
    return slot.flags, slot.category, slot.tag, record.number, note


@cython.no_gc  # the collector would clear a memoryview while this still has its buffer
cdef class TableView:
    """A table over bytes that it keeps alive. Their layout is checked; their sense is not.

    A key that it lacks is sought in `under`, so a few rows can change without packing the rest.
    """

    def __cinit__(self, data, TableView under=None):
        cdef const char* start
        cdef Header header
        cdef uint64_t slots_size
        PyObject_GetBuffer(data, &self.buffer, PyBUF_SIMPLE)
        start = <const char*>self.buffer.buf
        if <size_t>self.buffer.len < sizeof(Header) or <size_t>start % sizeof(uint64_t):
            raise ValueError("a look-up table is cut short or misplaced")
        memcpy(&header, start, sizeof(Header))
        slots_size = header.slot_count * sizeof(Slot)
        if not (
            0 < header.slot_count <= UINT32_MAX
            and header.pilot_count > 0
            and header.records_size % sizeof(uint32_t) == 0
            and table_size(header) == <uint64_t>self.buffer.len
        ):
            raise ValueError("a look-up table has the wrong size")
        start += sizeof(Header)
        self.table = Table(
            pilots=<const uint16_t*>(start + slots_size + header.records_size),
            slots=<const Slot*>start,
            records=start + slots_size,
            pilot_count=header.pilot_count,
            slot_count=header.slot_count,
            records_size=header.records_size,
            under=NULL,
        )
        if under is not None:
            self.under, self.table.under = under, &under.table

    def __dealloc__(self):
        PyBuffer_Release(&self.buffer)

    def get(self, str key not None):
        """The (flags, category, tag, number, note) stored under a key, or None."""
        cdef bytes raw = key.encode()
        cdef Found found = find(&self.table, hash_key(raw, len(raw)), raw, len(raw))
        return None if found.record == NULL else as_tuple(&found.slot, found.record)

    def entries(self):
        """What `get` gives for each key of a table of `build_table`, without those under it."""
        cdef const Slot* slot
        cdef const Record* record
        found = {}
        for slot in self.table.slots[:self.table.slot_count]:
            if slot.record and (record := record_of(&self.table, slot)) != NULL:
                key = (<const char*>(record + 1))[:record.key_size].decode()
                found[key] = as_tuple(slot, record)
        return found

    def rows(self):
        """Those of a table of `build_rows`, by hash."""
        cdef const Slot* slot
        cdef Bytes row
        found = {}
        for slot in self.table.slots[:self.table.slot_count]:
            row = row_of(&self.table, slot.hash)
            if row.size:
                found[slot.hash] = row.data[:row.size]
        return found


cdef Table table_of(TableView view) noexcept:
    return Table(NULL, NULL, NULL, 0, 0, 0, NULL) if view is None else view.table


cdef uint64_t table_size(Header header) noexcept:
    return (
        sizeof(Header) + header.slot_count * sizeof(Slot) + header.records_size
        + <uint64_t>header.pilot_count * sizeof(uint16_t)
    )


cdef uint32_t followers_in(const Table* table, bytes key) noexcept:
    cdef const Record* record = find(table, hash_key(key, len(key)), key, len(key)).record
    return 0 if record == NULL else record.followers


def build_table(rows, TableView under=None):
    """Pack (key, (flags, category, tag, number, note)) pairs with distinct keys.

    A word keeps the followers that it has in `under`, which the table is to be laid over.
    """
    cdef Buffer slots = Buffer(NULL, 0, 0), records = Buffer(NULL, 0, 0)
    cdef bytes raw_key, raw_note
    cdef Record* record
    cdef size_t size
    cdef str key
    try:
        memset(extend(&records, sizeof(Record)), 0, sizeof(Record))
        for key, (flags, category, tag, number, note) in rows:
            raw_key, raw_note = key.encode(), note if isinstance(note, bytes) else note.encode()
            if max(len(raw_key), len(raw_note)) > UINT16_MAX or records.size > UINT32_MAX // 2:
                raise ValueError(f"no room in a look-up table for {key[:60]!r}")
            (<Slot*>extend(&slots, sizeof(Slot)))[0] = Slot(
                hash_key(raw_key, len(raw_key)), records.size, flags, category, tag
            )
            size = sizeof(Record) + len(raw_key) + len(raw_note)
            size += -size % sizeof(uint32_t)
            record = <Record*>memset(extend(&records, size), 0, size)
            record[0] = Record(number, 0, len(raw_key), len(raw_note))
            if under is not None:
                record.followers = followers_in(&under.table, raw_key)
            memcpy(record + 1, <char*>raw_key, len(raw_key))
            memcpy(<char*>note_of(record), <char*>raw_note, len(raw_note))
        packed = pack_table(
            <Slot*>slots.data, slots.size // sizeof(Slot), records.data[:records.size]
        )
        link_followers(TableView(packed))
        return packed
    finally:
        free(slots.data)
        free(records.data)


def build_rows(rows):
    """Pack (hash, bytes) pairs with distinct hashes, for what is learned and has no name."""
    cdef Buffer slots = Buffer(NULL, 0, 0), records = Buffer(NULL, 0, 0)
    cdef size_t padding
    cdef bytes row
    try:
        extend(&records, 0)
        for hash, row in rows:
            if len(row) > UINT16_MAX or records.size > UINT32_MAX // 2:
                raise ValueError("no room in a look-up table for a row")
            (<Slot*>extend(&slots, sizeof(Slot)))[0] = Slot(hash, records.size, len(row), 0, 0)
            append_bytes(&records, <const char*>row, len(row))
            padding = (-records.size) % sizeof(uint32_t)
            memset(extend(&records, padding), 0, padding)
        return pack_table(
            <Slot*>slots.data, slots.size // sizeof(Slot), records.data[:records.size]
        )
    finally:
        free(slots.data)
        free(records.data)


def key_hash(str key not None):
    cdef bytes raw = key.encode()
    return hash_key(raw, len(raw))


cdef void link_followers(TableView view) noexcept:
    """Finish a new table, which nothing else has seen yet."""
    cdef const Slot* slot
    cdef const Record* record
    cdef const char* key
    cdef const char* second
    cdef Found first
    for slot in view.table.slots[:view.table.slot_count]:
        record = <const Record*>(view.table.records + slot.record)
        key = <const char*>(record + 1)
        second = <const char*>memchr(key, c' ', record.key_size)
        if second == NULL or memchr(second + 1, c' ', note_of(record) - second - 1) != NULL:
            continue
        first = find(&view.table, hash_word(key, second - key), key, second - key)
        if first.record != NULL:
            (<Record*>first.record).followers |= follower_bit(
                hash_word(second + 1, note_of(record) - second - 1)
            )


cdef int by_hash(const void* left, const void* right) noexcept nogil:
    cdef uint64_t a = (<const Slot*>left).hash, b = (<const Slot*>right).hash
    return (a > b) - (a < b)


cdef int largest_first(const void* left, const void* right) noexcept nogil:
    cdef const Bucket* a = <const Bucket*>left
    cdef const Bucket* b = <const Bucket*>right
    if a.size != b.size:
        return -1 if a.size > b.size else 1
    return (a.pilot_index > b.pilot_index) - (a.pilot_index < b.pilot_index)


cdef bytes pack_table(const Slot* entries, size_t count, bytes records):
    cdef Arena arena = Arena(Lines(NULL, NULL), 0, 0, NULL)
    cdef Header header = Header(count, len(records), count // KEYS_PER_PILOT + 1)
    cdef Slot* ordered
    cdef Bucket* buckets
    cdef Bucket* bucket
    cdef size_t i
    try:
        ordered = <Slot*>take(&arena, count * sizeof(Slot))
        for i in range(count):
            ordered[i] = entries[i]
        qsort(ordered, count, sizeof(Slot), by_hash)
        buckets = <Bucket*>take_zeroed(&arena, header.pilot_count * sizeof(Bucket))
        for i in range(count):
            if i and ordered[i].hash == ordered[i - 1].hash:
                raise ValueError("two keys of a look-up table have the same 64-bit hash")
            bucket = buckets + scale(ordered[i].hash, header.pilot_count)
            bucket[0] = Bucket(bucket - buckets, i - bucket.size, bucket.size + 1)
        qsort(buckets, header.pilot_count, sizeof(Bucket), largest_first)
        packed = None
        while packed is None:
            header.slot_count += count // KEYS_PER_SPARE_SLOT + LEAST_SPARE_SLOTS
            packed = try_packing(header, ordered, buckets, records, &arena)
        return packed
    finally:
        free_arena(&arena)


cdef bytes try_packing(
    Header header, const Slot* entries, const Bucket* buckets, bytes records, Arena* arena
):
    """Find each bucket a pilot that sends its keys to free slots, or return None."""
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, table_size(header))
    cdef char* start = <char*>memset(<char*>packed, 0, len(packed))
    cdef Slot* slots = <Slot*>(start + sizeof(Header))
    cdef uint16_t* pilots = <uint16_t*>(<char*>(slots + header.slot_count) + header.records_size)
    cdef uint8_t* taken = <uint8_t*>take_zeroed(arena, header.slot_count)
    cdef const Slot* keys
    cdef Bucket bucket
    cdef uint32_t pilot, i
    memcpy(start, &header, sizeof(Header))
    memcpy(slots + header.slot_count, <char*>records, header.records_size)
    for bucket in buckets[:header.pilot_count]:
        if bucket.size == 0:
            break
        keys = entries + bucket.first
        pilot = 0
        while not claim(taken, header.slot_count, keys, bucket.size, pilot):
            pilot += 1
            if pilot > UINT16_MAX:
                return None
        pilots[bucket.pilot_index] = pilot
        for i in range(bucket.size):
            slots[place(keys[i].hash, pilot, header.slot_count)] = keys[i]
    return packed


cdef inline bint claim(
    uint8_t* taken, uint64_t slot_count, const Slot* keys, uint32_t count, uint32_t pilot
) noexcept:
    cdef uint32_t i, undone
    cdef uint64_t position
    for i in range(count):
        position = place(keys[i].hash, pilot, slot_count)
        if taken[position]:
            for undone in range(i):
                taken[place(keys[undone].hash, pilot, slot_count)] = False
            return False
        taken[position] = True
    return True
