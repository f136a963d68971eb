package parallel

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if fault := fmt.Sprint(recover()); !strings.Contains(fault, "broken") || !strings.Contains(fault, "parallel_test.go") {
			t.Errorf("got %s", fault)
		}
	}()
	_ = Each(t.Context(), "working", 3, func(int) { panic("broken") })
}
