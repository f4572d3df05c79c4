package orebit

// Queue is what Submit and Clear take.
type Queue int32

const (
	QueueTick    Queue = 0
	QueueInstant Queue = 1
)

// Rejection is why Submit or Clear refused.
type Rejection int32

const (
	RejectionNoSuchQueue     Rejection = 1
	RejectionMalformed       Rejection = 2
	RejectionUnknownOp       Rejection = 3
	RejectionBadField        Rejection = 4
	RejectionTooDeep         Rejection = 5
	RejectionRepeatNotAtRoot Rejection = 6
	RejectionForbidden       Rejection = 7
	RejectionNotInstant      Rejection = 8
	RejectionQueueFull       Rejection = 9
	RejectionAbsent          Rejection = 10
)

// Document is what Read copies out.
type Document int32

const (
	DocumentRules    Document = 0
	DocumentSetup    Document = 1
	DocumentBriefing Document = 2
	DocumentResult   Document = 3
	DocumentRequest  Document = 4
	DocumentMap      Document = 5
	DocumentSource   Document = 6
)

// Op is what a Node does.
type Op uint8

const (
	OpMove         Op = 1
	OpSwap         Op = 2
	OpMine         Op = 3
	OpTransfer     Op = 4
	OpAttack       Op = 5
	OpBuild        Op = 6
	OpAct          Op = 7
	OpAim          Op = 8
	OpSetTiles     Op = 16
	OpSpawn        Op = 17
	OpDespawn      Op = 18
	OpSetAttribute Op = 19
	OpName         Op = 20
	OpTeleport     Op = 21
	OpScore        Op = 22
	OpBriefing     Op = 23
	OpEnd          Op = 24
	OpHurt         Op = 25
	OpHeal         Op = 26
	OpSetStatus    Op = 27
	OpSetKind      Op = 28
	OpSetValue     Op = 29
	OpRefuse       Op = 30
	OpEcho         Op = 32
	OpSelect       Op = 33
	OpFollow       Op = 34
	OpCue          Op = 35
	OpPause        Op = 40
	OpResume       Op = 41
	OpStep         Op = 42
	OpRate         Op = 43
	OpBundle       Op = 48
	OpAtomic       Op = 49
	OpBranch       Op = 50
	OpRepeat       Op = 51
)

// Dir is a direction, as a Node's Mode. 0 means none.
type Dir uint8

const (
	DirNorth Dir = 1
	DirEast  Dir = 2
	DirSouth Dir = 3
	DirWest  Dir = 4
)

// Verdict is the Mode of an OpEnd.
type Verdict uint8

const (
	VerdictFinished Verdict = 0
	VerdictWon      Verdict = 1
	VerdictLost     Verdict = 2
)

// CueKind is the Mode of an OpCue.
type CueKind uint8

const (
	CueAnimation CueKind = 0
	CueWeather   CueKind = 1
)

// Terrain is what a Tile is made of.
type Terrain uint8

const (
	TerrainFloor Terrain = 0
	TerrainRock  Terrain = 1
	TerrainWall  Terrain = 2
)

// EventKind is what an Event tells of.
type EventKind uint8

const (
	EventMoved            EventKind = 1
	EventMined            EventKind = 2
	EventTransferred      EventKind = 3
	EventBanked           EventKind = 4
	EventDamaged          EventKind = 5
	EventDied             EventKind = 6
	EventBuilt            EventKind = 7
	EventActed            EventKind = 8
	EventSpawned          EventKind = 9
	EventDespawned        EventKind = 10
	EventAttributeChanged EventKind = 11
	EventTeleported       EventKind = 12
	EventTilesSet         EventKind = 13
	EventScored           EventKind = 14
	EventBriefed          EventKind = 15
	EventJoined           EventKind = 16
	EventLeft             EventKind = 17
	EventEnded            EventKind = 18
	EventAttacked         EventKind = 19
	EventHealed           EventKind = 20
	EventStatusSet        EventKind = 21
	EventKindChanged      EventKind = 22
)

// Reason is why a Node failed. A level's own reason is ReasonRefused plus its row.
type Reason uint8

const (
	ReasonNoActor         Reason = 1
	ReasonNotAllowed      Reason = 2
	ReasonNoPoints        Reason = 3
	ReasonBlocked         Reason = 4
	ReasonOccupied        Reason = 5
	ReasonNoTarget        Reason = 6
	ReasonOutOfRange      Reason = 7
	ReasonWrongTarget     Reason = 8
	ReasonFull            Reason = 9
	ReasonNoOre           Reason = 10
	ReasonAlreadyAttacked Reason = 11
	ReasonCannotAfford    Reason = 12
	ReasonNoRoom          Reason = 13
	ReasonTooClose        Reason = 14
	ReasonLimitReached    Reason = 15
	ReasonNameTaken       Reason = 16
	ReasonUnknown         Reason = 17
	ReasonPrevented       Reason = 18
	ReasonTooMuchWork     Reason = 19
	ReasonRefused         Reason = 128
)

// QueryKind is what a QueryRecord asks for.
type QueryKind uint8

const (
	QueryTiles    QueryKind = 0
	QueryEntity   QueryKind = 1
	QueryWithin   QueryKind = 2
	QueryOwned    QueryKind = 3
	QueryName     QueryKind = 4
	QueryStatuses QueryKind = 5
)

// Shape is what a Drawing shows.
type Shape uint8

const (
	ShapeLine  Shape = 1
	ShapeTiles Shape = 2
	ShapeLabel Shape = 3
)

// VariantType is what a Variant holds.
type VariantType uint32

const (
	VariantNil     VariantType = 0
	VariantBool    VariantType = 1
	VariantInteger VariantType = 2
	VariantVector  VariantType = 3
	VariantEntity  VariantType = 4
	VariantText    VariantType = 5
	VariantError   VariantType = 6
)
