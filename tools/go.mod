module github.com/refold/refold/tools

go 1.26
