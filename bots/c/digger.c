/* A small bot in C: each robot digs its way to the nearest ore, and carries a load home.
 * docs/languages.md gives the command that builds it. */
#include "orebit.h"

enum { SIDE = 256, MAX_ORDERS = 256, LOAD = 500, LEAST_ORE = 40, KIND_BOT = 0 };

/* All that has been seen of a tile. */
typedef struct {
    orebit_tile tile;
    uint8_t known, first_step;
    uint32_t taken_on, searched_by;
} place;

static place map[SIDE][SIDE];
static uint64_t observation[1 << 17];
static uint32_t now, searches;

/* The place at a position, or a null pointer past the part of the map that this bot keeps. */
static place *find(orebit_pos at) {
    return at.x >= 0 && at.x < SIDE && at.y >= 0 && at.y < SIDE ? &map[at.y][at.x] : 0;
}

static orebit_pos step(orebit_pos at, int dir) {
    at.x += (dir == OREBIT_DIR_EAST) - (dir == OREBIT_DIR_WEST);
    at.y += (dir == OREBIT_DIR_SOUTH) - (dir == OREBIT_DIR_NORTH);
    return at;
}

/* Searches breadth first for `home`, or without one for ore or the unknown. Gives the first step,
 * or 0. Rock counts as open, since it can be dug. */
static int way(orebit_pos from, const place *home) {
    static orebit_pos queue[SIDE * SIDE];
    uint32_t head = 0, tail = 0;
    find(from)->searched_by = ++searches;
    find(from)->first_step = 0;
    for (queue[tail++] = from; head < tail; head++) {
        int first = find(queue[head])->first_step;
        for (int dir = OREBIT_DIR_NORTH; dir <= OREBIT_DIR_WEST; dir++) {
            place *next = find(step(queue[head], dir));
            if (!next || next->searched_by == searches) continue;
            next->searched_by = searches;
            next->first_step = (uint8_t)(first ? first : dir);
            if (next == home) return next->first_step;
            if (next->taken_on == now || next->tile.terrain == OREBIT_TERRAIN_WALL) continue;
            if (!home && (!next->known || next->tile.ore >= LEAST_ORE)) return next->first_step;
            if (next->known) queue[tail++] = step(queue[head], dir);
        }
    }
    return 0;
}

/* One robot's order. Its op is 0 if there is nothing to do. */
static orebit_node decide(const orebit_entity *bot, const orebit_entity *base) {
    orebit_node order = {.entity = bot->id};
    const place *home = bot->cargo >= LOAD ? find(base->at) : 0;
    if (!home && find(bot->at)->tile.ore >= LEAST_ORE) {
        order.op = OREBIT_OP_MINE;
        return order;
    }
    int dir = way(bot->at, home);
    if (!dir) return order;
    place *next = find(step(bot->at, dir));
    if (next == home) {
        order.op = OREBIT_OP_TRANSFER;
        order.target = base->id;
        order.value = (int32_t)bot->cargo;
        return order;
    }
    order.op = next->tile.terrain == OREBIT_TERRAIN_ROCK ? OREBIT_OP_MINE : OREBIT_OP_MOVE;
    order.mode = (uint8_t)dir;
    next->taken_on = now;
    return order;
}

OREBIT_EXPORT(tick) void tick(void) {
    if ((uint32_t)orebit_observe(observation, sizeof observation) > sizeof observation) {
        static const char message[] = "the observation does not fit its buffer";
        orebit_panic(message, sizeof message - 1);
    }
    const orebit_header *header = (const orebit_header *)observation;
    const orebit_entity *entities = orebit_entities(header), *base = 0;
    now = (uint32_t)header->tick;
    for (uint32_t i = 0; i < header->tiles; i++) {
        const orebit_tile_record *seen = &orebit_tiles(header)[i];
        if (!find(seen->at)) continue;
        find(seen->at)->tile = seen->tile;
        find(seen->at)->known = 1;
    }
    for (uint32_t i = 0; i < header->entities; i++) {
        if (!find(entities[i].at)) continue;
        find(entities[i].at)->taken_on = now;
        if (i < header->own && entities[i].flags & OREBIT_ENTITY_HOME) base = &entities[i];
    }

    /* The tick queue gives up one command a tick, so the fleet's orders go in one bundle. */
    static orebit_node bundle[1 + MAX_ORDERS];
    int32_t count = 0;
    for (uint32_t i = 0; base && i < header->own && count < MAX_ORDERS; i++) {
        if (entities[i].kind != KIND_BOT || !find(entities[i].at)) continue;
        orebit_node order = decide(&entities[i], base);
        if (order.op) bundle[++count] = order;
    }
    bundle[0] = (orebit_node){.op = OREBIT_OP_BUNDLE, .value = count};
    if (count) orebit_submit(OREBIT_QUEUE_TICK, bundle, (uint32_t)(1 + count) * sizeof *bundle);
}
