/* An Orebit bot. From this folder:
 *
 * - `orebit run . miner --out m.orb` plays a match;
 * - `orebit debug m.orb --seat 1` shows what it printed;
 * - `orebit dev . miner` shows what each save changes.
 *
 * Every .c file in src is built, with the flags in compile_flags.txt.
 * .orebit/include/orebit.h shows all that a bot can do. */
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "orebit.h"

enum {
    ROBOT_KIND = 0,   /* the first kind in the rules of `mining` */
    FLEET = 12,       /* how many robots to have */
    LAST_BUILD = 250, /* a robot built after this tick would not earn its price */
    RETURN_AT = 500,  /* the cargo at which a robot heads home; more would slow it down */
    LEAST_ORE = 60,   /* a tile with less is not worth a turn */
    SIDE = 256,       /* of the part of the map that this bot keeps */
    MAX_ORDERS = 256,
};

typedef enum { TO_ORE, TO_HOME } goal;

/* A tile that has been seen. */
typedef struct place {
    orebit_tile tile;
    struct place *beside[4]; /* north, east, south and west; null if never seen */
    uint64_t taken_on;       /* the latest tick on which something stood here, or was sent here */
    int steps[2];            /* to each goal */
} place;

/* Globals last for the match. The host tells of a tile only when it comes into sight or changes,
 * so the bot keeps its own map. */
static place *map[SIDE][SIDE];
static place known[SIDE * SIDE];
static int known_count;
static uint64_t now;

static bool is_kept(int x, int y) { return x >= 0 && x < SIDE && y >= 0 && y < SIDE; }

/* Rock counts as open, since it can be dug. */
static bool is_open(const place *p) { return p && p->tile.terrain != OREBIT_TERRAIN_WALL; }

/* The place at a position. A new one is joined to those beside it. */
static place *place_at(orebit_pos at) {
    static const int east[4] = {0, 1, 0, -1}, south[4] = {-1, 0, 1, 0};
    static place beyond;
    if (!is_kept(at.x, at.y)) return &beyond;
    if (map[at.y][at.x]) return map[at.y][at.x];
    place *p = &known[known_count++];
    for (int side = 0; side < 4; side++) {
        int x = at.x + east[side], y = at.y + south[side];
        if (!is_kept(x, y) || !map[y][x]) continue;
        p->beside[side] = map[y][x];
        map[y][x]->beside[(side + 2) % 4] = p;
    }
    map[at.y][at.x] = p;
    return p;
}

/* Gives each place its steps to the nearest goal, by a breadth-first search. */
static void measure(goal to, const place *home) {
    static place *queue[SIDE * SIDE];
    int count = 0;
    for (place *p = known; p < known + known_count; p++) {
        bool is_goal = to == TO_HOME ? p == home : p->tile.ore >= LEAST_ORE && p->taken_on != now;
        p->steps[to] = is_goal ? 0 : INT_MAX;
        if (is_goal) queue[count++] = p;
    }
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            place *next = queue[i]->beside[side];
            if (!is_open(next) || next->steps[to] != INT_MAX) continue;
            next->steps[to] = queue[i]->steps[to] + 1;
            queue[count++] = next;
        }
    }
}

/* One robot's order: to mine, to unload, or to take a step. Its op is 0 if it is hemmed in. */
static orebit_node work(const orebit_entity *robot, const orebit_entity *base) {
    const place *here = place_at(robot->at);
    goal to = robot->cargo >= RETURN_AT ? TO_HOME : TO_ORE;
    orebit_node order = {.entity = robot->id};
    if (to == TO_ORE && here->tile.ore >= LEAST_ORE) {
        order.op = OREBIT_OP_MINE;
        return order;
    }
    if (to == TO_HOME && here->steps[TO_HOME] == 1) {
        order.op = OREBIT_OP_TRANSFER;
        order.target = base->id;
        order.value = (int32_t)robot->cargo;
        return order;
    }

    /* Ties are broken at random, which frees robots that block each other, and explores when no
     * ore is known. The numbers are the same whenever the match is played again. */
    place *best = NULL;
    int first = rand() % 4;
    for (int turn = 0; turn < 4; turn++) {
        int side = (first + turn) % 4;
        place *next = here->beside[side];
        if (!is_open(next) || next->taken_on == now) continue;
        if (best && next->steps[to] >= best->steps[to]) continue;
        best = next;
        order.mode = (uint8_t)(OREBIT_DIR_NORTH + side);
    }
    if (!best) return order;
    best->taken_on = now;
    order.op = best->tile.terrain == OREBIT_TERRAIN_ROCK ? OREBIT_OP_MINE : OREBIT_OP_MOVE;
    return order;
}

/* The host copies the observation only if it fits, and says how long it is. */
static const orebit_header *observe(void) {
    static void *buffer;
    static uint32_t capacity;
    uint32_t length;
    while ((length = (uint32_t)orebit_observe(buffer, capacity)) > capacity) {
        capacity = 2 * length;
        buffer = realloc(buffer, capacity);
        if (!buffer) abort();
    }
    return buffer;
}

/* Is called once a tick, and gives the orders for the whole fleet. */
OREBIT_EXPORT(tick) void tick(void) {
    const orebit_header *seen = observe();
    const orebit_entity *entities = orebit_entities(seen), *base = NULL;
    now = seen->tick;
    for (uint32_t i = 0; i < seen->tiles; i++) {
        place_at(orebit_tiles(seen)[i].at)->tile = orebit_tiles(seen)[i].tile;
    }
    for (uint32_t i = 0; i < seen->entities; i++) {
        place_at(entities[i].at)->taken_on = now;
        if (i < seen->own && entities[i].flags & OREBIT_ENTITY_HOME) base = &entities[i];
    }
    if (!base) return;

    /* Two searches serve the whole fleet, however large it is. */
    measure(TO_HOME, place_at(base->at));
    measure(TO_ORE, NULL);

    /* The tick queue gives up one command a tick, so the orders follow a node that bundles them. */
    static orebit_node nodes[1 + MAX_ORDERS];
    int orders = 0, robots = 0;
    for (uint32_t i = 0; i < seen->own && orders < MAX_ORDERS - 1; i++) {
        if (entities[i].kind != ROBOT_KIND) continue;
        robots++;
        orebit_node order = work(&entities[i], base);
        if (order.op) nodes[++orders] = order;
    }
    /* An order that cannot be carried out costs nothing, so the base need not know the price. */
    if (robots < FLEET && now <= LAST_BUILD) {
        nodes[++orders] =
            (orebit_node){.op = OREBIT_OP_BUILD, .index = ROBOT_KIND, .entity = base->id};
    }
    nodes[0] = (orebit_node){.op = OREBIT_OP_BUNDLE, .value = orders};
    if (orders) orebit_submit(OREBIT_QUEUE_TICK, nodes, (uint32_t)(1 + orders) * sizeof *nodes);
    if (now % 100 == 0) printf("%d robots at work\n", robots);
}
