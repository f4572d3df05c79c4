// An Orebit bot. From this folder:
//
//   - `orebit run . miner --out m.orb` plays a match;
//   - `orebit debug m.orb --seat 1` shows what it printed;
//   - `orebit dev . miner` shows what each save changes;
//   - `GOOS=wasip1 GOARCH=wasm go doc -all orebit` shows all that a bot can do.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"orebit"
)

const (
	robotKind = 0   // the first kind in the rules of `mining`
	fleet     = 12  // how many robots to have
	lastBuild = 250 // a robot built after this tick would not earn its price
	returnAt  = 500 // the cargo at which a robot heads home; more would slow it down
	leastOre  = 60  // a tile with less is not worth a turn
	far       = math.MaxInt32
)

// What a robot can head for.
const (
	toOre = iota
	toHome
)

// place is a tile that has been seen.
type place struct {
	tile    orebit.Tile
	beside  [4]*place // north, east, south and west; nil if never seen
	takenOn uint64    // the latest tick on which something stood here, or was sent here
	steps   [2]int32  // toOre and toHome
}

// Globals last for the match. The host tells of a tile only when it comes into sight or changes,
// so the bot keeps its own map.
var (
	places = map[orebit.Pos]*place{}
	known  []*place // the same places, since a slice costs far less fuel to go through
	queue  []*place // reused, to spare the garbage collector
	now    uint64
)

// tick is called once a tick, and gives the orders for the whole fleet.
//
//go:wasmexport tick
func tick() {
	seen := orebit.Observe()
	now = seen.Tick
	for _, record := range seen.Tiles {
		placeAt(record.At).tile = record.Tile
	}
	for _, entity := range seen.Entities {
		placeAt(entity.At).takenOn = now
	}
	var base orebit.Entity
	var robots []orebit.Entity
	for _, entity := range seen.OwnEntities() {
		if entity.Flags&orebit.EntityHome != 0 {
			base = entity
		} else if entity.Kind == robotKind {
			robots = append(robots, entity)
		}
	}
	if base.ID == orebit.IDNone {
		return
	}

	// Two searches serve the whole fleet, however large it is.
	home := placeAt(base.At)
	measure(toHome, func(p *place) bool { return p == home })
	measure(toOre, func(p *place) bool { return p.tile.Ore >= leastOre && p.takenOn != now })

	var orders []orebit.Node
	for _, robot := range robots {
		if order, ok := work(robot, base); ok {
			orders = append(orders, order)
		}
	}
	// An order that cannot be carried out costs nothing, so the base need not know the price.
	if len(robots) < fleet && now <= lastBuild {
		orders = append(orders, orebit.Node{Op: orebit.OpBuild, Entity: base.ID, Index: robotKind})
	}
	if len(orders) > 0 {
		if err := orebit.Submit(orebit.QueueTick, orebit.Bundle(orders)...); err != nil {
			fmt.Println(err)
		}
	}
	if now%100 == 0 {
		fmt.Println(len(robots), "robots at work")
	}
}

// work gives one robot's order: to mine, to unload, or to take a step.
func work(robot, base orebit.Entity) (orebit.Node, bool) {
	here, goal := placeAt(robot.At), toOre
	if robot.Cargo >= returnAt {
		goal = toHome
	}
	if goal == toOre && here.tile.Ore >= leastOre {
		return orebit.Node{Op: orebit.OpMine, Entity: robot.ID}, true
	}
	if goal == toHome && here.steps[toHome] == 1 {
		return orebit.Node{
			Op: orebit.OpTransfer, Entity: robot.ID, Target: uint64(base.ID), Value: int32(robot.Cargo),
		}, true
	}

	// Ties are broken at random, which frees robots that block each other, and explores when no
	// ore is known. The numbers are the same whenever the match is played again.
	var best *place
	order := orebit.Node{Op: orebit.OpMove, Entity: robot.ID}
	first := rand.IntN(4)
	for turn := range 4 {
		side := (first + turn) % 4
		next := here.beside[side]
		if isOpen(next) && next.takenOn != now && (best == nil || next.steps[goal] < best.steps[goal]) {
			best = next
			order.Mode = uint8(orebit.DirNorth) + uint8(side)
		}
	}
	if best == nil {
		return order, false
	}
	best.takenOn = now
	if best.tile.Terrain == orebit.TerrainRock {
		order.Op = orebit.OpMine
	}
	return order, true
}

// measure gives each place its steps to the nearest goal, by a breadth-first search.
func measure(goal int, isGoal func(*place) bool) {
	queue = queue[:0]
	for _, p := range known {
		p.steps[goal] = far
		if isGoal(p) {
			p.steps[goal] = 0
			queue = append(queue, p)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range &queue[i].beside {
			if isOpen(next) && next.steps[goal] == far {
				next.steps[goal] = queue[i].steps[goal] + 1
				queue = append(queue, next)
			}
		}
	}
}

// isOpen counts rock as open, since it can be dug.
func isOpen(p *place) bool {
	return p != nil && p.tile.Terrain != orebit.TerrainWall
}

// placeAt gives the place at a position, and joins a new one to those beside it.
func placeAt(at orebit.Pos) *place {
	if p := places[at]; p != nil {
		return p
	}
	p := &place{}
	for side := range 4 {
		if other := places[at.Step(orebit.DirNorth+orebit.Dir(side))]; other != nil {
			p.beside[side] = other
			other.beside[(side+2)%4] = p
		}
	}
	places[at] = p
	known = append(known, p)
	return p
}

// Go wants a main, but the host never calls it. Set things up in `func init()`.
func main() {}
