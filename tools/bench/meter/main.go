// Command meter runs a program and prints its nanoseconds, peak bytes and exit status.
// Linux counts a parent's memory towards its child's peak, so the parent has to be this small.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"
)

func main() {
	command := exec.Command(os.Args[1], os.Args[2:]...)
	start := time.Now()
	if err := command.Run(); command.ProcessState == nil {
		log.Fatal(err)
	}
	fmt.Println(int64(time.Since(start)), peakMemory(command.ProcessState), command.ProcessState.ExitCode())
}
