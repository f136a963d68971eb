package schema

// The generator lives in the tools module, so its paths are relative to that folder.
//go:generate go -C ../../tools run ./schemagen ../internal/schema/source ../internal/schema/tables_gen.go
