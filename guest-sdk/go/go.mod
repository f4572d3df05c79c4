module orebit

go 1.24
