// An Orebit bot. From this folder:
//
// - `orebit run . miner --out m.orb` plays a match;
// - `orebit debug m.orb --seat 1` shows what it printed;
// - `orebit dev . miner` shows what each save changes.
//
// Every .cpp file in src is built, with the flags in compile_flags.txt. The sandbox has no
// exceptions and no threads. .orebit/include/orebit.h shows all that a bot can do.
#include <array>
#include <cstdio>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "orebit.h"

namespace {

constexpr uint8_t robot_kind = 0;     // the first kind in the rules of `mining`
constexpr size_t fleet = 12;          // how many robots to have
constexpr uint64_t last_build = 250;  // a robot built after this tick would not earn its price
constexpr uint32_t return_at = 500;   // the cargo at which a robot heads home; more would slow it
constexpr uint32_t least_ore = 60;    // a tile with less is not worth a turn
constexpr int far = std::numeric_limits<int>::max();

enum Goal { to_ore, to_home };

// A tile that has been seen.
struct Place {
    orebit_tile tile{};
    std::array<Place *, 4> beside{};  // north, east, south and west; null if never seen
    uint64_t taken_on = 0;            // the latest tick that something stood here, or was sent here
    std::array<int, 2> steps{};       // to each goal
};

// Rock counts as open, since it can be dug.
bool is_open(const Place *place) { return place && place->tile.terrain != OREBIT_TERRAIN_WALL; }

// The host tells of a tile only when it comes into sight or changes, so the bot keeps its own map.
class Map {
public:
    // The place at a position. A new one is joined to those beside it.
    Place &operator[](orebit_pos at) {
        Place *&place = index[{at.x, at.y}];
        if (place) return *place;
        place = &known.emplace_back();
        constexpr int east[] = {0, 1, 0, -1}, south[] = {-1, 0, 1, 0};
        for (int side = 0; side < 4; side++) {
            auto other = index.find({at.x + east[side], at.y + south[side]});
            if (other == index.end()) continue;
            place->beside[side] = other->second;
            other->second->beside[(side + 2) % 4] = place;
        }
        return *place;
    }

    // Gives each place its steps to the nearest goal, by a breadth-first search.
    void measure(Goal goal, auto is_goal) {
        std::vector<Place *> queue;
        queue.reserve(known.size());
        for (Place &place : known) {
            place.steps[goal] = is_goal(place) ? 0 : far;
            if (place.steps[goal] == 0) queue.push_back(&place);
        }
        for (size_t i = 0; i < queue.size(); i++) {
            for (Place *next : queue[i]->beside) {
                if (!is_open(next) || next->steps[goal] != far) continue;
                next->steps[goal] = queue[i]->steps[goal] + 1;
                queue.push_back(next);
            }
        }
    }

private:
    std::deque<Place> known;  // a deque never moves what it holds
    std::map<std::pair<int, int>, Place *> index;
};

// Globals last for the match.
Map map;
uint64_t now;
std::minstd_rand dice;

// A node with the rest of its fields zero, as the host wants those that an op does not read.
orebit_node node(uint8_t op, orebit_id entity) {
    orebit_node made{};
    made.op = op;
    made.entity = entity;
    return made;
}

// One robot's order: to mine, to unload, or to take a step.
std::optional<orebit_node> work(const orebit_entity &robot, const orebit_entity &base) {
    const Place &here = map[robot.at];
    Goal goal = robot.cargo >= return_at ? to_home : to_ore;
    if (goal == to_ore && here.tile.ore >= least_ore) return node(OREBIT_OP_MINE, robot.id);
    if (goal == to_home && here.steps[to_home] == 1) {
        orebit_node order = node(OREBIT_OP_TRANSFER, robot.id);
        order.target = base.id;
        order.value = static_cast<int32_t>(robot.cargo);
        return order;
    }

    // Ties are broken at random, which frees robots that block each other, and explores when no
    // ore is known. The numbers are the same whenever the match is played again.
    Place *best = nullptr;
    orebit_node order = node(OREBIT_OP_MOVE, robot.id);
    unsigned first = dice() % 4;
    for (unsigned turn = 0; turn < 4; turn++) {
        unsigned side = (first + turn) % 4;
        Place *next = here.beside[side];
        if (!is_open(next) || next->taken_on == now) continue;
        if (best && next->steps[goal] >= best->steps[goal]) continue;
        best = next;
        order.mode = static_cast<uint8_t>(OREBIT_DIR_NORTH + side);
    }
    if (!best) return std::nullopt;
    best->taken_on = now;
    if (best->tile.terrain == OREBIT_TERRAIN_ROCK) order.op = OREBIT_OP_MINE;
    return order;
}

// The host copies the observation only if it fits, and says how long it is.
const orebit_header *observe() {
    static std::vector<uint64_t> words;  // so that it is aligned for any record
    for (;;) {
        size_t capacity = words.size() * sizeof(uint64_t);
        size_t length = orebit_observe(words.data(), capacity);
        if (length <= capacity) return reinterpret_cast<const orebit_header *>(words.data());
        words.resize(2 * length / sizeof(uint64_t));
    }
}

}  // namespace

// Is called once a tick, and gives the orders for the whole fleet.
OREBIT_EXPORT(tick) void tick() {
    const orebit_header *seen = observe();
    std::span entities(orebit_entities(seen), seen->entities);
    now = seen->tick;
    for (auto &record : std::span(orebit_tiles(seen), seen->tiles)) map[record.at].tile = record.tile;
    for (auto &entity : entities) map[entity.at].taken_on = now;
    const orebit_entity *base = nullptr;
    std::vector<orebit_entity> robots;
    for (auto &entity : entities.first(seen->own)) {
        if (entity.flags & OREBIT_ENTITY_HOME) base = &entity;
        if (entity.kind == robot_kind) robots.push_back(entity);
    }
    if (!base) return;

    // Two searches serve the whole fleet, however large it is.
    const Place *home = &map[base->at];
    map.measure(to_home, [&](const Place &place) { return &place == home; });
    map.measure(to_ore, [](const Place &place) {
        return place.tile.ore >= least_ore && place.taken_on != now;
    });

    // The tick queue gives up one command a tick, so the orders follow a node that bundles them.
    std::vector nodes{node(OREBIT_OP_BUNDLE, OREBIT_ID_NONE)};
    for (auto &robot : robots) {
        if (auto order = work(robot, *base)) nodes.push_back(*order);
    }
    // An order that cannot be carried out costs nothing, so the base need not know the price.
    if (robots.size() < fleet && now <= last_build) {
        nodes.push_back(node(OREBIT_OP_BUILD, base->id));
        nodes.back().index = robot_kind;
    }
    nodes[0].value = static_cast<int32_t>(nodes.size() - 1);
    if (nodes.size() > 1) {
        orebit_submit(OREBIT_QUEUE_TICK, nodes.data(), nodes.size() * sizeof(orebit_node));
    }
    if (now % 100 == 0) std::printf("%zu robots at work\n", robots.size());
}
