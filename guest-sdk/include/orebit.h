/* Orebit's guest interface, for C and C++ compiled to wasm32. It needs no libc.
 * docs/abi.md says what each record, code and import means. Unused fields must be zero.
 *
 * The imports are those of `orebit_v1`. Define OREBIT_V2 before including this for `orebit_v2`,
 * whose observations also have statuses, values, and the second revision's events and reasons. */
#ifndef OREBIT_H
#define OREBIT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Marks an entry point: `OREBIT_EXPORT(tick) void tick(void) { ... }`. */
#define OREBIT_EXPORT(name) __attribute__((export_name(#name)))

/* Names one entity. Neither its value nor its order means anything. */
typedef uint64_t orebit_id;
/* An owner: a player, counted from 1, or the level. */
typedef uint16_t orebit_seat;

#define OREBIT_ID_NONE UINT64_C(0)
/* In a command: the entity that the same command's latest spawn or build made. */
#define OREBIT_ID_NEWEST UINT64_MAX
/* The last tick of a status that stays until the level takes it away. */
#define OREBIT_STATUS_FOR_GOOD UINT64_MAX

enum {
    OREBIT_SEAT_LEVEL = 0,
    OREBIT_MAX_DEPTH = 16,       /* of composites */
    OREBIT_HEADER_FULL = 1,      /* flags an instance's first observation */
    OREBIT_HEADER_TIME_UP = 2,   /* flags a match whose last tick has been played */
    OREBIT_HEADER_ENDED = 4,     /* flags a match that has its verdict */
    OREBIT_HEADER_HAS_TAIL = 8,  /* flags an observation with statuses and values */
    OREBIT_ENTITY_HOME = 1,      /* flags what cannot be hurt */
    OREBIT_ATTRIBUTE_COUNT = 6,  /* that a level can define */
    OREBIT_ATTRIBUTE_HEALTH = 254,
    OREBIT_ATTRIBUTE_CARGO = 255,
};

/* The queue that `submit` and `clear` take. */
enum {
    OREBIT_QUEUE_TICK = 0,
    OREBIT_QUEUE_INSTANT = 1,
};

/* Why `submit` or `clear` refused. 0 means accepted. */
enum {
    OREBIT_REJECTION_NO_SUCH_QUEUE = 1,
    OREBIT_REJECTION_MALFORMED = 2,
    OREBIT_REJECTION_UNKNOWN_OP = 3,
    OREBIT_REJECTION_BAD_FIELD = 4,
    OREBIT_REJECTION_TOO_DEEP = 5,
    OREBIT_REJECTION_REPEAT_NOT_AT_ROOT = 6,
    OREBIT_REJECTION_FORBIDDEN = 7,
    OREBIT_REJECTION_NOT_INSTANT = 8,
    OREBIT_REJECTION_QUEUE_FULL = 9,
    OREBIT_REJECTION_ABSENT = 10,
};

/* What `read` copies out. */
enum {
    OREBIT_DOCUMENT_RULES = 0,
    OREBIT_DOCUMENT_SETUP = 1,
    OREBIT_DOCUMENT_BRIEFING = 2,
    OREBIT_DOCUMENT_RESULT = 3,
    OREBIT_DOCUMENT_REQUEST = 4,
    OREBIT_DOCUMENT_MAP = 5,
    OREBIT_DOCUMENT_SOURCE = 6,
};

/* A node's `op`. */
enum {
    OREBIT_OP_MOVE = 1,
    OREBIT_OP_SWAP = 2,
    OREBIT_OP_MINE = 3,
    OREBIT_OP_TRANSFER = 4,
    OREBIT_OP_ATTACK = 5,
    OREBIT_OP_BUILD = 6,
    OREBIT_OP_ACT = 7,
    OREBIT_OP_AIM = 8,
    OREBIT_OP_SET_TILES = 16,
    OREBIT_OP_SPAWN = 17,
    OREBIT_OP_DESPAWN = 18,
    OREBIT_OP_SET_ATTRIBUTE = 19,
    OREBIT_OP_NAME = 20,
    OREBIT_OP_TELEPORT = 21,
    OREBIT_OP_SCORE = 22,
    OREBIT_OP_BRIEFING = 23,
    OREBIT_OP_END = 24,
    OREBIT_OP_HURT = 25,
    OREBIT_OP_HEAL = 26,
    OREBIT_OP_SET_STATUS = 27,
    OREBIT_OP_SET_KIND = 28,
    OREBIT_OP_SET_VALUE = 29,
    OREBIT_OP_REFUSE = 30,
    OREBIT_OP_ECHO = 32,
    OREBIT_OP_SELECT = 33,
    OREBIT_OP_FOLLOW = 34,
    OREBIT_OP_CUE = 35,
    OREBIT_OP_PAUSE = 40,
    OREBIT_OP_RESUME = 41,
    OREBIT_OP_STEP = 42,
    OREBIT_OP_RATE = 43,
    OREBIT_OP_BUNDLE = 48,
    OREBIT_OP_ATOMIC = 49,
    OREBIT_OP_BRANCH = 50,
    OREBIT_OP_REPEAT = 51,
};

/* A node's `mode`, where that is a direction. 0 means none. */
enum {
    OREBIT_DIR_NORTH = 1,
    OREBIT_DIR_EAST = 2,
    OREBIT_DIR_SOUTH = 3,
    OREBIT_DIR_WEST = 4,
};

/* The `mode` of an end node. */
enum {
    OREBIT_VERDICT_FINISHED = 0,
    OREBIT_VERDICT_WON = 1,
    OREBIT_VERDICT_LOST = 2,
};

/* The `mode` of a cue node. */
enum {
    OREBIT_CUE_ANIMATION = 0,
    OREBIT_CUE_WEATHER = 1,
};

/* A tile's `terrain`. */
enum {
    OREBIT_TERRAIN_FLOOR = 0,
    OREBIT_TERRAIN_ROCK = 1,
    OREBIT_TERRAIN_WALL = 2,
};

/* An event's `kind`. */
enum {
    OREBIT_EVENT_MOVED = 1,
    OREBIT_EVENT_MINED = 2,
    OREBIT_EVENT_TRANSFERRED = 3,
    OREBIT_EVENT_BANKED = 4,
    OREBIT_EVENT_DAMAGED = 5,
    OREBIT_EVENT_DIED = 6,
    OREBIT_EVENT_BUILT = 7,
    OREBIT_EVENT_ACTED = 8,
    OREBIT_EVENT_SPAWNED = 9,
    OREBIT_EVENT_DESPAWNED = 10,
    OREBIT_EVENT_ATTRIBUTE_CHANGED = 11,
    OREBIT_EVENT_TELEPORTED = 12,
    OREBIT_EVENT_TILES_SET = 13,
    OREBIT_EVENT_SCORED = 14,
    OREBIT_EVENT_BRIEFED = 15,
    OREBIT_EVENT_JOINED = 16,
    OREBIT_EVENT_LEFT = 17,
    OREBIT_EVENT_ENDED = 18,
    OREBIT_EVENT_ATTACKED = 19,
    OREBIT_EVENT_HEALED = 20,
    OREBIT_EVENT_STATUS_SET = 21,
    OREBIT_EVENT_KIND_CHANGED = 22,
};

/* A failure's `reason`. */
enum {
    OREBIT_REASON_NO_ACTOR = 1,
    OREBIT_REASON_NOT_ALLOWED = 2,
    OREBIT_REASON_NO_POINTS = 3,
    OREBIT_REASON_BLOCKED = 4,
    OREBIT_REASON_OCCUPIED = 5,
    OREBIT_REASON_NO_TARGET = 6,
    OREBIT_REASON_OUT_OF_RANGE = 7,
    OREBIT_REASON_WRONG_TARGET = 8,
    OREBIT_REASON_FULL = 9,
    OREBIT_REASON_NO_ORE = 10,
    OREBIT_REASON_ALREADY_ATTACKED = 11,
    OREBIT_REASON_CANNOT_AFFORD = 12,
    OREBIT_REASON_NO_ROOM = 13,
    OREBIT_REASON_TOO_CLOSE = 14,
    OREBIT_REASON_LIMIT_REACHED = 15,
    OREBIT_REASON_NAME_TAKEN = 16,
    OREBIT_REASON_UNKNOWN = 17,
    OREBIT_REASON_PREVENTED = 18,
    OREBIT_REASON_TOO_MUCH_WORK = 19,
    OREBIT_REASON_REFUSED = 128, /* plus the row of the level's own reason */
};

/* A query's `kind`. */
enum {
    OREBIT_QUERY_TILES = 0,
    OREBIT_QUERY_ENTITY = 1,
    OREBIT_QUERY_WITHIN = 2,
    OREBIT_QUERY_OWNED = 3,
    OREBIT_QUERY_NAME = 4,
    OREBIT_QUERY_STATUSES = 5,
};

/* A drawing's `shape`. */
enum {
    OREBIT_SHAPE_LINE = 1,
    OREBIT_SHAPE_TILES = 2,
    OREBIT_SHAPE_LABEL = 3,
};

/* A variant's `type`. */
enum {
    OREBIT_VARIANT_NIL = 0,
    OREBIT_VARIANT_BOOL = 1,
    OREBIT_VARIANT_INTEGER = 2,
    OREBIT_VARIANT_VECTOR = 3,
    OREBIT_VARIANT_ENTITY = 4,
    OREBIT_VARIANT_TEXT = 5,
    OREBIT_VARIANT_ERROR = 6,
};

/* x grows to the east and y to the south. */
typedef struct orebit_pos {
    int16_t x, y;
} orebit_pos;

/* A command is a tree of these in pre-order. A payload follows its node, padded to whole nodes. */
typedef struct orebit_node {
    uint8_t op, mode;
    uint16_t index;
    int32_t value;
    orebit_id entity;
    uint64_t target;
    orebit_pos at, size;
} orebit_node;

/* The start of an observation. Its five lists follow, in the order of their counts here. */
typedef struct orebit_header {
    uint64_t tick, budget;
    orebit_seat seat;
    uint16_t flags;
    uint32_t queued;
    uint32_t players, entities, events, failures, tiles;
    uint32_t own; /* how many of the entities, from the first, are the observer's */
} orebit_header;

typedef struct orebit_player {
    int64_t score, bank;
    orebit_seat seat;
    uint8_t present, reserved[5];
} orebit_player;

typedef struct orebit_entity {
    orebit_id id;
    orebit_pos at;
    orebit_seat owner;
    uint8_t kind, flags;
    uint32_t health, cargo;
    int32_t attributes[OREBIT_ATTRIBUTE_COUNT];
} orebit_entity;

typedef struct orebit_event {
    uint64_t tick;
    orebit_id entity, other;
    orebit_pos at, place;
    int32_t value, change;
    uint8_t kind, index;
    orebit_seat owner;
    uint8_t entity_kind, reserved[3];
} orebit_event;

typedef struct orebit_failure {
    uint64_t tick;
    orebit_id entity;
    uint32_t node;
    uint8_t op, reason, reserved[2];
} orebit_failure;

typedef struct orebit_tile {
    uint8_t terrain, hardness;
    uint16_t tag;
    uint32_t ore;
} orebit_tile;

typedef struct orebit_tile_record {
    orebit_pos at;
    orebit_tile tile;
} orebit_tile_record;

/* What follows the tiles if the header has OREBIT_HEADER_HAS_TAIL. Its two lists follow it. */
typedef struct orebit_tail {
    uint32_t statuses, values;
} orebit_tail;

typedef struct orebit_status {
    orebit_id entity;
    uint64_t last_tick;
    uint8_t status, reserved[7];
} orebit_status;

typedef struct orebit_value {
    int64_t value;
    orebit_seat seat;
    uint8_t id, reserved[5];
} orebit_value;

/* A level's question about the world. */
typedef struct orebit_query_record {
    orebit_id entity;
    orebit_pos at, size;
    orebit_seat owner;
    uint8_t kind, reserved[5];
} orebit_query_record;

/* Its text follows it, padded with zeros to a multiple of 16 bytes. */
typedef struct orebit_drawing {
    uint8_t shape, reserved;
    uint16_t text_len;
    uint32_t colour; /* 0xRRGGBB */
    orebit_pos from, to;
} orebit_drawing;

/* Its text follows it, padded with zeros to a multiple of 16 bytes. */
typedef struct orebit_variant {
    uint32_t type, text_len;
    int64_t value;
} orebit_variant;

/* One number of the rules. */
typedef struct orebit_rule {
    uint16_t table, row;
    uint32_t tag;
    int64_t value;
} orebit_rule;

/* The lists of an observation, which must be aligned to 8 bytes. */
static inline const orebit_player *orebit_players(const orebit_header *header) {
    return (const orebit_player *)(header + 1);
}
static inline const orebit_entity *orebit_entities(const orebit_header *header) {
    return (const orebit_entity *)(orebit_players(header) + header->players);
}
static inline const orebit_event *orebit_events(const orebit_header *header) {
    return (const orebit_event *)(orebit_entities(header) + header->entities);
}
static inline const orebit_failure *orebit_failures(const orebit_header *header) {
    return (const orebit_failure *)(orebit_events(header) + header->events);
}
static inline const orebit_tile_record *orebit_tiles(const orebit_header *header) {
    return (const orebit_tile_record *)(orebit_failures(header) + header->failures);
}

/* An observation with no tail has no statuses and no values. */
static inline const orebit_tail *orebit_tail_of(const orebit_header *header) {
    static const orebit_tail none = {0, 0};
    const char *end = (const char *)(orebit_tiles(header) + header->tiles);
    if (!(header->flags & OREBIT_HEADER_HAS_TAIL)) return &none;
    return (const orebit_tail *)(end + header->tiles % 2 * 4);
}
static inline const orebit_status *orebit_statuses(const orebit_tail *tail) {
    return (const orebit_status *)(tail + 1);
}
static inline const orebit_value *orebit_values(const orebit_tail *tail) {
    return (const orebit_value *)(orebit_statuses(tail) + tail->statuses);
}

#ifdef OREBIT_V2
#define OREBIT_IMPORT(name) __attribute__((import_module("orebit_v2"), import_name(#name)))
#else
#define OREBIT_IMPORT(name) __attribute__((import_module("orebit_v1"), import_name(#name)))
#endif

/* Lengths are in bytes. An import with a `cap` copies only if all fits, and gives the length. */
OREBIT_IMPORT(submit) int32_t orebit_submit(int32_t queue, const orebit_node *nodes, uint32_t len);
OREBIT_IMPORT(clear) int32_t orebit_clear(int32_t queue);
OREBIT_IMPORT(observe) int32_t orebit_observe(void *out, uint32_t cap);
OREBIT_IMPORT(read) int32_t orebit_read(int32_t document, void *out, uint32_t cap);
OREBIT_IMPORT(query) int32_t orebit_query(const orebit_query_record *query, void *out, uint32_t cap);
OREBIT_IMPORT(native)
int32_t orebit_native(const char *name, uint32_t name_len, const void *args, uint32_t args_len);
OREBIT_IMPORT(reply) void orebit_reply(const void *bytes, uint32_t len);
OREBIT_IMPORT(log) void orebit_log(const char *text, uint32_t len);
OREBIT_IMPORT(draw) void orebit_draw(const void *drawings, uint32_t len);
OREBIT_IMPORT(fuel_left) int64_t orebit_fuel_left(void);
OREBIT_IMPORT(panic) __attribute__((noreturn)) void orebit_panic(const char *text, uint32_t len);
OREBIT_IMPORT(refuse) __attribute__((noreturn)) void orebit_refuse(const char *text, uint32_t len);

#undef OREBIT_IMPORT

#ifdef __cplusplus
}
#endif

#endif
