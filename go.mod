module github.com/refold/refold

go 1.26
