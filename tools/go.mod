module github.com/refold/refold/tools

go 1.26.0

require github.com/refold/refold v0.0.0

require (
	github.com/bmatcuk/doublestar/v4 v4.10.7 // indirect
	github.com/emicklei/proto v1.14.3 // indirect
	github.com/spf13/pflag v1.0.10 // indirect
	golang.org/x/text v0.44.0 // indirect
)

require (
	github.com/mitchellh/go-wordwrap v1.0.1 // indirect
	github.com/protocolbuffers/txtpbfmt v0.0.0-20261013103202-7c8a61a7a736
	google.golang.org/protobuf v1.36.12 // indirect
)

replace github.com/refold/refold => ../
