package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks the console to act on escape sequences, which older ones print as text.
func enableColour(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

const endOfInput = "Ctrl-Z and Enter"
