module bot

go 1.24

require orebit v0.0.0

replace orebit => ../../../../guest-sdk/go
