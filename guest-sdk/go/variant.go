package orebit

// Variant is a value of any type, as native functions and the setup have them.
type Variant struct {
	Type  VariantType
	Value int64
	Text  string // of a VariantText or a VariantError
}

// ReadVariants gives DocumentSetup, DocumentResult or DocumentRequest as its list of variants.
func ReadVariants(document Document) []Variant {
	bytes, _ := Read(document)
	var variants []Variant
	for len(bytes) > 0 {
		record := take[VariantRecord](&bytes, 1)[0]
		variants = append(variants, Variant{record.Type, record.Value, string(bytes[:record.TextLen])})
		bytes = bytes[padded(int(record.TextLen)):]
	}
	return variants
}

// Params gives the bot's parameters, as typed after its name: `mybot,fleet=20`.
func Params() map[string]string {
	// The seat, the seed, the players, whether it has restarted, and the level come first.
	settings := ReadVariants(DocumentSetup)[5:]
	list := settings[1+2*settings[0].Value:]
	params := map[string]string{}
	for i := range list[0].Value {
		params[list[1+2*i].Text] = list[2+2*i].Text
	}
	return params
}

func encodeVariants(variants []Variant) []byte {
	var bytes []byte
	for _, variant := range variants {
		record := VariantRecord{variant.Type, uint32(len(variant.Text)), variant.Value}
		bytes = appendWithText(bytes, record, variant.Text)
	}
	return bytes
}
