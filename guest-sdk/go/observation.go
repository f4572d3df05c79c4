package orebit

// Observation is all that has happened in sight since the script's last call.
type Observation struct {
	Header
	Players  []Player
	Entities []Entity // the observer's own come first
	Events   []Event
	Failures []Failure
	Tiles    []TileRecord
	Statuses []Status
	Values   []Value
}

var observed []byte

// Observe gives this tick's observation. The next call overwrites its lists, so copy what you keep.
func Observe() Observation {
	observed, _ = fill(observed, hostObserve)
	rest := observed
	header := take[Header](&rest, 1)[0]
	seen := Observation{Header: header}
	seen.Players = take[Player](&rest, header.Players)
	seen.Entities = take[Entity](&rest, header.Entities)
	seen.Events = take[Event](&rest, header.Events)
	seen.Failures = take[Failure](&rest, header.Failures)
	seen.Tiles = take[TileRecord](&rest, header.Tiles)
	if header.Flags&HeaderHasTail != 0 {
		// The tail starts at a multiple of 8 bytes.
		rest = rest[header.Tiles%2*4:]
		tail := take[Tail](&rest, 1)[0]
		seen.Statuses = take[Status](&rest, tail.Statuses)
		seen.Values = take[Value](&rest, tail.Values)
	}
	return seen
}

// OwnEntities gives the observer's entities.
func (o *Observation) OwnEntities() []Entity {
	return o.Entities[:o.Own]
}

// Bank gives the ore that the observer can spend.
func (o *Observation) Bank() int64 {
	for _, player := range o.Players {
		if player.Seat == o.Seat {
			return player.Bank
		}
	}
	return 0
}
