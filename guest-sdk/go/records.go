package orebit

// ID names one entity. Neither its value nor its order means anything.
type ID uint64

// Seat is an owner: a player, counted from 1, or the level.
type Seat uint16

const (
	IDNone   ID = 0
	IDNewest ID = 1<<64 - 1 // in a command: what its latest spawn or build made

	SeatLevel Seat = 0
	MaxDepth       = 16 // of composites

	HeaderFull    = 1 // flags an instance's first observation
	HeaderTimeUp  = 2 // flags a match whose last tick has been played
	HeaderEnded   = 4 // flags a match that has its verdict
	HeaderHasTail = 8 // flags an observation with statuses and values
	EntityHome    = 1 // flags what cannot be hurt

	AttributeCount  = 6 // that a level can define
	AttributeHealth = 254
	AttributeCargo  = 255

	StatusForGood uint64 = 1<<64 - 1 // the LastTick of a status that stays until it is taken away
)

// Pos is a tile's position. X grows to the east and Y to the south.
type Pos struct {
	X, Y int16
}

// Step gives the position beside this one.
func (p Pos) Step(dir Dir) Pos {
	switch dir {
	case DirNorth:
		p.Y--
	case DirEast:
		p.X++
	case DirSouth:
		p.Y++
	case DirWest:
		p.X--
	}
	return p
}

// Node is part of a command, which is a tree of these in pre-order. Unused fields must be zero.
type Node struct {
	Op       Op
	Mode     uint8
	Index    uint16
	Value    int32
	Entity   ID
	Target   uint64
	At, Size Pos
}

// Header is the start of an observation, with the lengths of its lists.
type Header struct {
	Tick, Budget                               uint64
	Seat                                       Seat
	Flags                                      uint16
	Queued                                     uint32
	Players, Entities, Events, Failures, Tiles uint32
	Own                                        uint32 // how many of the entities, from the first, are the observer's
}

// Player is a seat's standing. A rival's bank reads as 0.
type Player struct {
	Score, Bank int64
	Seat        Seat
	Present     uint8
	_           [5]uint8
}

// Entity is a robot, a base or anything else that the level has a kind for.
type Entity struct {
	ID            ID
	At            Pos
	Owner         Seat
	Kind, Flags   uint8
	Health, Cargo uint32
	Attributes    [AttributeCount]int32
}

// Event is something that happened in sight. Its Kind says what the other fields mean.
type Event struct {
	Tick          uint64
	Entity, Other ID
	At, Place     Pos
	Value, Change int32
	Kind          EventKind
	Index         uint8
	Owner         Seat
	EntityKind    uint8
	_             [3]uint8
}

// Failure is a node of the script's own that could not be carried out.
type Failure struct {
	Tick   uint64
	Entity ID
	Node   uint32 // its index in its command
	Op     Op
	Reason Reason
	_      [2]uint8
}

// Tile is one square of the map.
type Tile struct {
	Terrain  Terrain
	Hardness uint8
	Tag      uint16
	Ore      uint32
}

// TileRecord is a tile that has come into sight, or has changed.
type TileRecord struct {
	At   Pos
	Tile Tile
}

// Tail follows an observation's tiles, with the lengths of its last two lists.
type Tail struct {
	Statuses, Values uint32
}

// Status is one of the level's statuses, on an entity.
type Status struct {
	Entity   ID
	LastTick uint64
	Status   uint8
	_        [7]uint8
}

// Value is one of the level's values. Seat 0 stands for the world.
type Value struct {
	Value int64
	Seat  Seat
	ID    uint8
	_     [5]uint8
}

// QueryRecord is a level's question about the world.
type QueryRecord struct {
	Entity   ID
	At, Size Pos
	Owner    Seat
	Kind     QueryKind
	_        [5]uint8
}

// Drawing is a line, a tint or a label for the viewer.
type Drawing struct {
	Shape    Shape
	_        uint8
	TextLen  uint16 // set by Draw
	Colour   uint32 // 0xRRGGBB
	From, To Pos
}

// VariantRecord is the start of an encoded Variant. Its text follows it.
type VariantRecord struct {
	Type    VariantType
	TextLen uint32
	Value   int64
}

// Rule is one number of the rules.
type Rule struct {
	Table, Row uint16
	Tag        uint32
	Value      int64
}
